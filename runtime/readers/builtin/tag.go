package builtin

// tag is what a phrase does in a ticket. Each is a key under "phrases" in a language's file.
type tag string

// meaning is a tag, with a count's value or the name that a product or a trait has in every language.
type meaning struct {
	tag   tag
	value int
	name  string
}

// What is asked.
const (
	tagRefund    tag = "refund"    // names a refund; a request only with a wish, or standing alone
	tagReturn    tag = "return"    // likewise, for sending goods back
	tagCancel    tag = "cancel"    // likewise, for cancelling
	tagDemand    tag = "demand"    // a request in itself
	tagUnwanted  tag = "unwanted"  // gives goods up without naming a refund
	tagRemove    tag = "remove"    // takes goods off an order; a request only if the goods are named
	tagWish      tag = "wish"      // want, please, how do I
	tagReported  tag = "reported"  // makes what follows a story and not a request
	tagStatus    tag = "status"    // asks after a refund
	tagAwaiting  tag = "awaiting"  // asks after something; a status if a refund is named
	tagPolicy    tag = "policy"    // asks about the rules
	tagGeneral   tag = "general"   // asks in general; about the rules if a refund is named
	tagExchange  tag = "exchange"  // wants goods and not money
	tagWithdrawn tag = "withdrawn" // takes a request back
	tagCondition tag = "condition" // if, unless
	tagOtherwise tag = "otherwise" // a condition on what follows it, and not on what it follows
	tagEarlier   tag = "earlier"   // makes a refund one that exists already: "my refund"
	tagQuestion  tag = "question"  // a word that does the work of a question mark
	tagReturned  tag = "returned"  // says that goods went back, or an order was cancelled, before this ticket
	tagTopic     tag = "topic"     // returns in general; about the rules if nothing else is asked
	tagMoney     tag = "money"     // hints at a refund, where there is a reason for one
	tagCategory  tag = "category"  // goods of a kind; in a question, it makes that one about the rules
	tagPast      tag = "past"      // another occasion
	tagUndecided tag = "undecided" // might, thinking about
	tagUnusual   tag = "unusual"   // a part of the price, store credit, another card
	tagNot       tag = "not"
)

// Why.
const (
	tagDamaged     tag = "damaged"
	tagWrong       tag = "wrong_item"
	tagNotReceived tag = "not_received"
	tagMissing     tag = "missing_item"
	tagWithout     tag = "without" // says that the product after it was missing
	tagDuplicate   tag = "duplicate_charge"
	tagMind        tag = "changed_mind"
	tagOwnMistake  tag = "own_mistake" // the customer chose wrongly, or broke it
	tagComplaint   tag = "complaint"   // unhappy, with no reason that a policy knows
	tagReceived    tag = "received"
	tagBought      tag = "bought"
	tagUnshipped   tag = "unshipped"
	tagLatest      tag = "latest"
)

// Which goods, and how many.
const (
	tagOrder    tag = "order"    // the order as a thing
	tagInOrder  tag = "in_order" // the order as the place of something else
	tagWhole    tag = "whole"
	tagRest     tag = "rest"
	tagOther    tag = "other"    // the other one of two
	tagQuantity tag = "quantity" // a form's word before a count
	tagPair     tag = "pair"     // one unit of socks, and two of mugs
	tagPart     tag = "part"     // a piece of a product or of its price
	tagSome     tag = "some"
	tagEach     tag = "each"
	tagAll      tag = "all" // every unit of one product
	tagKeep     tag = "keep"
	tagExcept   tag = "except"
	tagFine     tag = "fine"
	tagOutOf    tag = "out_of"
	tagArticle  tag = "article" // means one, directly before a product
	tagThe      tag = "the"
	tagPronoun  tag = "pronoun"
	tagUnit     tag = "unit"  // after a number that counts no goods
	tagLabel    tag = "label" // before a number that is neither a count nor an order
	tagCount    tag = "count"
	tagProduct  tag = "product"
	tagTrait    tag = "trait"
)

// The shape of a message.
const (
	tagAnd         tag = "and"
	tagOr          tag = "or"
	tagBut         tag = "but"
	tagReply       tag = "reply"       // begins a subject that someone else wrote
	tagQuote       tag = "quote"       // begins earlier mail
	tagSignOff     tag = "sign_off"    // a line that begins a signature
	tagAutomatic   tag = "automatic"   // sent by a machine
	tagInstruction tag = "instruction" // speaks to the software
	tagNothing     tag = "nothing"     // only hides the shorter phrases in it
)

// phraseTags are the keys that a language's file may have under "phrases".
var phraseTags = []tag{
	tagRefund, tagReturn, tagCancel, tagDemand, tagUnwanted, tagRemove, tagWish, tagReported, tagStatus, tagAwaiting, tagPolicy,
	tagGeneral, tagExchange, tagWithdrawn, tagCondition, tagOtherwise, tagEarlier, tagQuestion, tagReturned, tagTopic, tagMoney,
	tagCategory, tagPast, tagUndecided, tagUnusual, tagNot, tagDamaged, tagWrong, tagNotReceived, tagMissing, tagWithout,
	tagDuplicate, tagMind, tagOwnMistake, tagComplaint, tagReceived, tagBought, tagUnshipped, tagLatest, tagOrder, tagInOrder,
	tagWhole, tagRest, tagOther, tagQuantity, tagPair, tagPart, tagSome, tagEach, tagAll, tagKeep, tagExcept, tagFine, tagOutOf,
	tagArticle, tagThe, tagPronoun, tagUnit, tagLabel, tagAnd, tagOr, tagBut, tagReply, tagQuote, tagSignOff, tagAutomatic,
	tagInstruction, tagNothing,
}
