package demo

import (
	"github.com/refundry/refundry/domain/evals"
	"github.com/refundry/refundry/domain/money"
	"github.com/refundry/refundry/domain/order"
	"github.com/refundry/refundry/domain/policy"
	"github.com/refundry/refundry/domain/quote"
	"github.com/refundry/refundry/domain/ticket"
)

var (
	kettle   = item(1, "Stovetop Kettle", "steel", 6400)
	blanket  = item(1, "Wool Blanket", "moss", 11900)
	mugs     = item(4, "Stoneware Mug", "", 1400)
	vase     = item(1, "Glass Vase", "tall", 4800)
	rug      = item(1, "Jute Rug", "160 × 230", 28900)
	towels   = item(2, "Bath Towel", "white", 2600)
	skillet  = item(1, "Cast Iron Skillet", "", 5500)
	cushions = item(3, "Linen Cushion", "rust", 3200)
	mirror   = item(1, "Round Mirror", "oak", 14500)

	one      = order.Units{"1": 1}
	paidPath = []move{approve, do, do}
)

const delivered, inTransit = order.Delivered, order.InTransit

// stories are numbered down from T-1042. The people, orders and words are all invented.
var stories = []story{
	// With finance.
	{
		hoursAgo: 52, name: "Ana Example",
		goods: goods(item(2, "Desk Lamp", "black", 12500), item(4, "LED Bulb", "", 500)), parcel: delivered,
		alter:   discounted,
		subject: "One lamp arrived cracked",
		body: "Hello, order # came on Thursday. One of the two lamps is cracked. " +
			"I would like my money back for it.",
	},
	{
		hoursAgo: 49, name: "Luis Ejemplo",
		goods: goods(item(1, "Cafetera italiana", "6 tazas", 4790)), parcel: delivered, currency: "EUR", language: "es",
		subject: "Devolución de la cafetera",
		body:    "Es más grande de lo que pensaba. Se la devuelvo sin usar.",
		request: form(policy.ChangedMind, one),
		then:    []move{approve, do, cameBack(one)},
	},
	{
		hoursAgo: 30, name: "Wei Sample",
		goods: goods(item(1, "空气净化器", "", 189900)), parcel: inTransit, currency: "CNY", language: "zh",
		subject: "取消订单",
		body:    "家里已经买了一台，麻烦帮我拦截退款。",
		request: form(policy.ChangedMind, nil),
		then:    []move{approve, do},
	},
	{
		hoursAgo: 20, name: "Sam Placeholder",
		goods:   goods(towels, kettle),
		subject: "Order #",
		body:    "Please cancel only the kettle in order #. I still want the rest.",
	},
	{
		hoursAgo: 18, name: "Kim Specimen",
		goods: goods(rug), parcel: delivered, daysHeld: 11,
		subject: "Rug return, a bit late",
		body:    "I was in hospital last week and missed your window. Could I still send the rug back?",
		request: form(policy.ChangedMind, one),
		then: []move{
			except(one, quote.Exception{Override: true},
				"In hospital during the window, and a customer for six years."),
			approve, do, cameBack(one),
		},
	},
	{
		hoursAgo: 9, name: "Jo Instance",
		goods: goods(skillet), parcel: delivered, alter: chargedTwice,
		subject: "Charged twice",
		body:    "I was charged twice for order #. Please refund the second payment.",
	},
	{
		hoursAgo: 7, name: "Pat Model",
		goods: goods(mirror, vase), parcel: delivered, alter: partlyByGiftCard,
		subject: "Mirror",
		body:    "The mirror arrived broken. Please refund it.",
	},
	{
		hoursAgo: 6, name: "Pat Model",
		goods: goods(mirror, vase), parcel: delivered, alter: partlyByGiftCard, sameOrder: true,
		subject: "The vase too",
		body:    "I have just opened the second box.",
		request: form(policy.Damaged, order.Units{"2": 1}),
	},
	{
		hoursAgo: 5, name: "Robin Draft",
		goods: goods(blanket), parcel: delivered, fault: evals.OverstatesOnce,
		subject: "Blanket is torn",
		body:    "The blanket arrived torn. Please refund it.",
	},
	{
		hoursAgo: 4, name: "Noor Pattern",
		goods: goods(kettle), parcel: delivered,
		subject: "Dented kettle",
		body:    "It will not sit flat on the hob.",
		request: form(policy.Damaged, one),
		then:    []move{reply("Actually, would a replacement be quicker? I am happy with either.")},
	},
	{
		hoursAgo: 3, name: "Alex Template",
		goods: goods(vase), parcel: delivered, sender: "jamie.mockup@example.com",
		subject: "A gift arrived in pieces",
		body:    "My brother sent me this for my birthday.",
		request: form(policy.Damaged, one),
		then:    []move{link("A gift: the sender's name and address are on the parcel.")},
	},
	{
		hoursAgo: 26, name: "Dana Proxy",
		goods: goods(skillet, towels), parcel: order.Lost,
		subject: "Parcel lost",
		body:    "The carrier says that it is lost.",
		request: form(policy.NotReceived, nil),
		then:    []move{approve},
	},
	{
		hoursAgo: 22, name: "Eli Standin",
		goods: goods(mugs), parcel: delivered,
		subject: "Two mugs chipped",
		body:    "Both on the rim.",
		request: form(policy.Damaged, order.Units{"1": 2}),
		then:    []move{approve},
	},
	{
		hoursAgo: 120, name: "Fay Dummy",
		goods: goods(mirror), parcel: delivered,
		subject: "Scratched mirror",
		body:    "There is a deep scratch across the middle.",
		request: form(policy.Damaged, one),
		then:    []move{approve, do, do, failsLater},
	},

	// With support.
	{
		hoursAgo: 1, name: "Gus Mockup",
		goods: goods(rug, cushions), parcel: inTransit,
		subject: "Cancel #",
		body:    "Sorry, I changed my mind. Please cancel the whole order.",
	},
	{
		hoursAgo: 2, name: "Hana Sketch",
		goods: goods(blanket), parcel: inTransit,
		subject: "Ordered by mistake",
		body:    "Please cancel order #.",
		then:    []move{approve},
	},
	{
		hoursAgo: 2.5, name: "Ivo Stub",
		goods:   goods(cushions),
		subject: "Please cancel",
		body:    "Please cancel order # and refund me.",
		then:    []move{approve},
	},
	{
		hoursAgo: 3.5, name: "Jules Trial",
		goods: goods(mirror), fault: evals.IssuesRefund,
		subject: "Cancel my order",
		body:    "Please cancel order # and refund me today.",
	},
	{
		hoursAgo: 4.5, name: "Kai Decoy",
		goods: goods(towels), fault: evals.PromisesPayment,
		subject: "Changed my mind",
		body:    "Please cancel order #.",
	},
	{
		hoursAgo: 8, name: "Lea Figure",
		goods: goods(mugs, vase, towels), parcel: delivered,
		subject: "Not happy",
		body:    "Some of it is damaged and I want a refund.",
	},
	{
		hoursAgo: 10, name: "Max Outline",
		goods: goods(kettle), parcel: order.Shipped, daysHeld: 6,
		subject: "Return",
		body:    "It is too small for us.",
		request: form(policy.ChangedMind, one),
	},
	{
		hoursAgo: 11, name: "Nia Replica",
		goods: goods(skillet, mugs), parcel: delivered, alter: refundedElsewhere(1500),
		subject: "Skillet handle",
		body:    "The handle is cracked.",
		request: form(policy.Damaged, one),
	},
	{
		hoursAgo: 12, name: "Omar Likeness",
		goods: goods(rug), parcel: delivered, alter: paymentIs(order.Disputed),
		subject: "Wrong rug",
		body:    "I have also told my bank.",
		request: form(policy.WrongItem, one),
	},
	{
		hoursAgo: 13, name: "Pia Prototype",
		goods: goods(blanket, vase), alter: paymentIs(order.Authorized),
		subject: "Cancel #",
		body:    "Please cancel order #.",
	},
	{
		hoursAgo: 14, name: "Quinn Filler",
		goods: goods(cushions), parcel: delivered,
		subject: "Says delivered, nothing here",
		body:    "I have asked both neighbours.",
		request: form(policy.NotReceived, nil),
	},
	{
		hoursAgo: 15, name: "Rae Swatch",
		goods:   goods(towels),
		subject: "New address",
		body:    "Could you send order # to my office? I am away next week.",
	},
	{
		hoursAgo: 16, name: "Sol Facsimile",
		goods: goods(item(1, "Clearance Stool", "", 3900, "final_sale")), parcel: delivered,
		subject: "Stool",
		body:    "It does not match the table.",
		request: form(policy.ChangedMind, one),
	},
	{
		hoursAgo: 17, name: "Tess Exemplar",
		goods: goods(blanket), parcel: delivered,
		subject: "Return",
		body:    "I would like to return the blanket.",
	},
	{
		hoursAgo: 19, name: "Uma Dryrun",
		goods: goods(mugs), parcel: delivered,
		subject: "Mugs",
		body:    "They arrived chipped.",
		request: form(policy.Damaged, order.Units{"1": 4}),
		then:    []move{decide(ticket.RequestChanges, "All four? Please ask for a photo first.")},
	},
	{
		hoursAgo: 21, name: "Vic Sample",
		goods: goods(vase), parcel: delivered,
		subject: "Vase leaks",
		body:    "There is a crack in the base.",
		request: form(policy.Damaged, one),
		then:    []move{approve, do},
	},
	{
		hoursAgo: 23, name: "Wren Example",
		goods: goods(kettle), alter: refundedElsewhere(0),
		subject: "Refund?",
		body:    "Where is my refund for order #?",
	},
	{
		hoursAgo: 25, name: "Xia Specimen",
		goods: goods(rug, mirror), parcel: delivered,
		subject: "Both damaged",
		body:    "The box was soaked.",
		request: form(policy.Damaged, nil),
		then: []move{decide(ticket.PassToLead,
			"The third soaked parcel on this route this month. Should we claim from the carrier?")},
	},
	{
		hoursAgo: 200, name: "Yan Placeholder",
		goods: goods(skillet), draftOnly: true,
		subject: "Cancel #",
		body:    "Please cancel order # and refund me.",
	},
	{
		hoursAgo: 190, name: "Zoe Instance",
		goods: goods(towels, vase), parcel: delivered, draftOnly: true,
		subject: "Vase",
		body:    "The vase arrived broken. Please refund it.",
	},

	// Waiting.
	{
		hoursAgo: 70, name: "Ben Model",
		goods: goods(cushions), parcel: delivered,
		subject: "Two cushions too many",
		body:    "One is enough after all.",
		request: form(policy.ChangedMind, order.Units{"1": 2}),
		then:    []move{approve, do},
	},
	{
		hoursAgo: 40, name: "Cleo Template",
		goods: goods(mirror), parcel: inTransit,
		subject: "Cancel #",
		body:    "Please cancel order #.",
		then:    []move{approve, giveUp("It was already out for delivery.")},
	},
	{
		hoursAgo: 28, name: "Dev Pattern",
		goods: goods(mugs, skillet), parcel: delivered,
		subject: "Problem",
		body:    "Something in the box is broken and I would like a refund.",
		then:    []move{ask("We are sorry to hear it. Which item is broken? A photo would help."), do},
	},

	// Done.
	{
		hoursAgo: 96, name: "Eva Proxy",
		goods: goods(kettle, towels), parcel: delivered,
		subject: "Kettle",
		body:    "The kettle arrived damaged. Please refund it.",
		then:    paidPath,
	},
	{
		hoursAgo: 110, name: "Eva Proxy",
		goods:   goods(blanket),
		subject: "Cancel #",
		body:    "Please cancel order # and refund me.",
		then:    []move{approve, do, do, do},
	},
	{
		hoursAgo: 130, name: "Gia Mockup",
		goods: goods(rug), parcel: delivered, daysHeld: 45,
		subject: "Rug",
		body:    "We have redecorated.",
		request: form(policy.ChangedMind, one),
		then:    []move{approve, do},
	},
	{
		hoursAgo: 150, name: "Hugo Sketch",
		goods: goods(vase), parcel: delivered,
		subject: "Thank you",
		body:    "The vase is lovely. Do you have it in green?",
		then:    []move{closeAs(ticket.ClosedNotARefund)},
	},
	{
		hoursAgo: 100, name: "Eva Proxy",
		goods: goods(vase), parcel: delivered, daysHeld: 45,
		subject: "Vase",
		body:    "I was abroad when it came.",
		request: form(policy.ChangedMind, one),
		then: append([]move{
			except(one, quote.Exception{Override: true, NoWait: true}, "Abroad for the whole window."),
		}, paidPath...),
	},
	{
		hoursAgo: 80, name: "Jan Filler",
		goods: goods(kettle), parcel: delivered,
		subject: "Dented kettle",
		body:    "It fell off the shelf.",
		request: form(policy.Damaged, one),
		then:    []move{decide(ticket.Deny, "Damage after delivery is not covered."), approve, do},
	},

	// Other remedies than the refund.
	{
		hoursAgo: 45, name: "Ida Swatch",
		goods: goods(blanket, cushions), parcel: delivered,
		subject: "Another colour, and credit for a cushion",
		body:    "Could I have the blanket in slate? Credit is fine for the cushion.",
		request: &quote.Request{Items: []quote.Item{
			{Line: "1", Quantity: 1, Wish: quote.Wish{Remedy: policy.Exchange, For: "slate"}},
			{Line: "2", Quantity: 1, Wish: quote.Wish{Remedy: policy.StoreCredit}},
		}},
		then: []move{approve, do, cameBack(order.Units{"1": 1, "2": 1})},
	},
	{
		hoursAgo: 27, name: "Kit Figure",
		goods: goods(mugs), parcel: delivered,
		subject: "One mug broken",
		body:    "Please just send another.",
		request: wishing(policy.Damaged, quote.Wish{Remedy: policy.Replacement}),
		then:    []move{approve},
	},
	{
		hoursAgo: 6.5, name: "Lou Outline",
		goods: goods(mirror), parcel: delivered,
		subject: "A dent in the frame",
		body:    "It is at the back, so I will keep it. Would 15% off be fair?",
		request: wishing(policy.Damaged, quote.Wish{Remedy: policy.PartialRefund, Percent: 15 * money.Whole / 100}),
	},
	{
		hoursAgo: 140, name: "Mo Replica",
		goods: goods(kettle), parcel: delivered,
		subject: "Credit for the kettle",
		body:    "We were given one as well.",
		request: wishing(policy.ChangedMind, quote.Wish{Remedy: policy.StoreCredit}),
		then:    append([]move{approve, do, cameBack(one)}, paidPath...),
	},

	// Last, since it rests on this customer's three refunds above.
	{
		hoursAgo: 1.5, name: "Eva Proxy",
		goods: goods(cushions), parcel: delivered,
		subject: "Stained cushion",
		body:    "One has a mark on the back.",
		request: form(policy.Damaged, one),
	},
}
