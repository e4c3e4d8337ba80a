package imports

var ordersLayout = Layout{
	Kind:    OfOrders,
	anchor:  "title",
	oneOf:   [][]Field{{"fulfilment", "shipped_at", "delivered_at"}},
	Columns: append(orderColumns, shopifyTaxColumns()...),
}

var orderColumns = []Column{
	{Field: "order", Label: "Order number", Needed: true, holds: anID, guesses: orderGuesses + ",number,id,name"},
	{Field: "email", Label: "Customer's email", Needed: true, guesses: emailGuesses},
	{
		Field: "currency", Label: "Currency", Needed: true,
		guesses: "currency code,order currency,währung,moneda,devise,币种",
	},
	{
		Field: "total", Label: "Order total", Needed: true, holds: anAmount,
		guesses: "order total,grand total,order total amount,total amount,total price,total paid,gesamtbetrag," +
			"gesamt,订单金额,实付金额",
	},
	{
		Field: "payment_status", Label: "Payment status", Needed: true,
		guesses:  "financial status,zahlungsstatus,estado del pago,支付状态,order status,status",
		Meanings: []string{"paid", "pending", "partially_paid", "refunded", "partially_refunded", "voided", "disputed"},
		synonyms: among(map[string]string{
			"captured": "paid", "succeeded": "paid", "settled": "paid",
			"authorized": "pending", "authorised": "pending", "unpaid": "pending",
			"due": "pending", "pendingpayment": "pending", "awaitingpayment": "pending",
			"expired": "voided", "chargeback": "disputed",
		}),
	},
	{
		Field: "title", Label: "Product", Needed: true,
		guesses: "lineitem name,item name,product name,product title,product,item,artikel,producto,produit," +
			"商品名称,description",
	},
	{Field: "quantity", Label: "Quantity", Needed: true, guesses: quantityGuesses},
	{
		Field: "unit_price", Label: "Unit price", Needed: true, holds: anAmount,
		guesses: "lineitem price,item price,item cost,product price,price,einzelpreis,preis,precio,prix,单价",
	},
	// If this column were left out by mistake, a refund that was made elsewhere could be paid again.
	{
		Field: "refunded", Label: "Refunded so far", Needed: true, holds: anAmount,
		guesses: "refunded amount,amount refunded,refund amount,order refund amount,total refunded,refunds," +
			"refund,erstattet,退款金额",
	},
	{
		Field: "fulfilment", Label: "Where the goods are", Meanings: fulfilments, synonyms: fulfilmentWords,
		guesses: "lineitem fulfillment status,fulfillment status,fulfilment status,fulfillment,shipping status," +
			"delivery status,versandstatus,发货状态",
	},
	{
		Field: "shipped_at", Label: "Shipped on", holds: aTime,
		guesses: "fulfilled at,shipped,shipped on,shipped date,ship date,date shipped,versanddatum,发货时间",
	},
	{Field: "delivered_at", Label: "Delivered on", holds: aTime, guesses: deliveredGuesses},
	{
		Field: "placed_at", Label: "Ordered on", holds: aTime,
		guesses: "created at,order date,date created,purchase date,ordered,date,bestelldatum,datum,fecha,下单时间",
	},
	{
		Field: "shipping", Label: "Shipping charged", holds: anAmount,
		guesses: "shipping cost,shipping amount,shipping total,order shipping amount,shipping price," +
			"shipping fee,postage,versandkosten,versand,envío,运费",
	},
	{
		Field: "tax", Label: "Order tax", holds: anAmount,
		guesses: "taxes,total tax,tax total,tax amount,order total tax amount,vat,mwst,iva,tva,税额",
	},
	{Field: "shipping_tax", Label: "Tax on shipping", holds: anAmount, guesses: "shipping tax amount,shipping vat"},
	{
		Field: "discount", Label: "Order discount", holds: anAmount,
		guesses: "discount amount,discount total,total discount,cart discount amount,rabatt,descuento,优惠金额",
	},
	{Field: "sku", Label: "SKU", holds: anID, guesses: skuGuesses},
	{
		Field: "customer", Label: "Customer's name",
		guesses: "billing name,customer name,buyer name,buyer,shipping name,kunde,cliente",
	},
	{Field: "variant", Label: "Variant", guesses: "variation,variant title,options"},
	{Field: "tags", Label: "Product tags", guesses: "product tags"},
	{Field: "line_discount", Label: "Line discount", holds: anAmount, guesses: "lineitem discount,item discount"},
	{Field: "line_tax", Label: "Line tax", holds: anAmount, guesses: "item tax"},
	{Field: "taxable", Label: "Line is taxable", guesses: "lineitem taxable"},
	{Field: "tracking", Label: "Tracking number", holds: anID, guesses: trackingGuesses},
	{Field: "carrier", Label: "Carrier", guesses: carrierGuesses},
	{Field: "customer_tags", Label: "Customer's tags"},
	{Field: "country", Label: "Country code", guesses: "shipping country,country code,ship country"},
	{Field: "cancelled_at", Label: "Cancelled on", holds: aTime, guesses: "canceled at,cancellation date"},
	{Field: "payment_method", Label: "Payment method", guesses: "payment method title,payment type,zahlungsart"},
	{Field: "payment_reference", Label: "Payment reference", guesses: "transaction id,payment id,charge id"},
	{Field: "outstanding", Label: "Not yet paid", holds: anAmount, guesses: "outstanding balance,balance due"},
	{
		Field: "duties", Label: "Duties", holds: anAmount,
		guesses: "duty,total duties,import duties,customs,zoll,aranceles,关税",
	},
	{Field: "tip", Label: "Tip", holds: anAmount, guesses: "tips,tip amount,gratuity,trinkgeld,propina,pourboire,小费"},
	{Field: "ships", Label: "Line needs a parcel", guesses: "lineitem requires shipping,requires shipping"},
	{Field: "subtotal", Unlisted: true, holds: anAmount},
	{Field: "order_fulfilment", Unlisted: true, Meanings: fulfilments, synonyms: fulfilmentWords},
	{Field: "billing_country", Unlisted: true},
	{Field: "recipient", Unlisted: true},
}

// The headings that several kinds of table share.
const (
	orderGuesses = "order number,order no,order nr,order id,order ref,order reference,order name," +
		"bestellnummer,bestellnr,bestellung,pedido,commande,订单号,订单编号"
	emailGuesses = "email,customer email,email address,billing email,email billing,buyer email,contact email," +
		"correo,邮箱"
	quantityGuesses  = "lineitem quantity,qty,item quantity,units,menge,anzahl,cantidad,quantité,数量"
	skuGuesses       = "lineitem sku,item sku,product sku,product code,artikelnummer,商品编码"
	trackingGuesses  = "tracking number,tracking no,tracking code,tracking id,sendungsnummer,运单号,快递单号"
	carrierGuesses   = "courier,shipping carrier,快递公司"
	deliveredGuesses = "delivered at,delivered on,delivered,delivery date,date delivered,zustelldatum,签收时间"
)

var (
	fulfilments = []string{"unshipped", "shipped", "in_transit", "delivered", "lost"}
	// The export does not say how many units of a partial line were shipped, so all count as shipped.
	fulfilmentWords = among(map[string]string{
		"fulfilled": "shipped", "partial": "shipped", "dispatched": "shipped", "sent": "shipped",
		"pending": "unshipped", "unfulfilled": "unshipped", "restocked": "unshipped",
		"noteligible": "unshipped", "notshipped": "unshipped",
	})
)
