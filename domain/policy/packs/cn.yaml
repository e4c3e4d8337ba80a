# China: Consumer Protection Law, articles 24 and 25; Civil Code, articles 201 and 203.
# A starting point that needs legal review. The buyer pays the carrier for a return, so no fee comes off.
# The dates are the statutory holidays of 2027. Add the days off and the working weekends
# that the State Council announces for each year, under dates and working_dates.
version: cn-v2
time_zone: Asia/Shanghai
rest_days:
  weekdays: [saturday, sunday]
  dates: [2027-01-01, 2027-02-05, 2027-02-06, 2027-02-07, 2027-02-08, 2027-04-05, 2027-05-01, 2027-05-02,
          2027-06-09, 2027-09-15, 2027-10-01, 2027-10-02, 2027-10-03]
clauses:
  - id: charged-twice
    text: Whatever was charged above the order's total is refunded.
    translations:
      de: Was über den Bestellwert hinaus abgebucht wurde, wird erstattet.
      es: Se reembolsa todo lo cobrado por encima del total del pedido.
      fr: Tout montant débité au-delà du total de la commande est remboursé.
      zh: 超出订单总额的扣款全额退还。
    when: {reason: [duplicate_charge]}
    then: {outcome: refund}
  - id: not-shipped
    text: Goods that have not shipped can be cancelled for a full refund.
    translations:
      de: Noch nicht versandte Ware kann gegen volle Erstattung storniert werden.
      es: Los artículos aún no enviados pueden cancelarse con reembolso completo.
      fr: Les articles non expédiés peuvent être annulés et remboursés intégralement.
      zh: 未发货的商品可取消并全额退款。
    when: {state: [unshipped]}
    then:
      outcome: refund
      shipping: whole_order
      remedies: {refund: {}, store_credit: {}}
  - id: lost
    text: A lost parcel is refunded with its shipping.
    translations:
      de: Ein verlorenes Paket wird samt Versandkosten erstattet.
      es: Un paquete perdido se reembolsa con sus gastos de envío.
      fr: Un colis perdu est remboursé avec ses frais de livraison.
      zh: 包裹丢失的，货款连同运费一并退还。
    when: {state: [lost]}
    then:
      outcome: refund
      shipping: always
      remedies: {refund: {}, store_credit: {}, replacement: {}}
  - id: in-transit
    text: A parcel on its way is stopped first.
    translations:
      de: Ein Paket, das unterwegs ist, wird zuerst gestoppt.
      es: Un paquete en camino se detiene primero.
      fr: Un colis en cours d'acheminement est d'abord intercepté.
      zh: 运输途中的包裹须先拦截。
    when: {state: [in_transit]}
    then: {outcome: refund, wait_for: intercept}
  - id: not-received
    text: We look into a delivery that you did not get.
    translations:
      de: Wir gehen jeder Lieferung nach, die Sie nicht erhalten haben.
      es: Investigamos toda entrega que usted no haya recibido.
      fr: Nous examinons toute livraison que vous n'avez pas reçue.
      zh: 显示签收但未收到的，由人工核实。
    when: {state: [delivered], reason: [not_received, missing_item]}
    then: {outcome: escalate}
  - id: faulty
    text: Damaged or wrong goods are refunded within {within_days} days of delivery.
    translations:
      de: Beschädigte oder falsche Ware wird innerhalb von {within_days} Tagen nach der Zustellung erstattet.
      es: Los artículos dañados o equivocados se reembolsan en los {within_days} días siguientes a la entrega.
      fr: Les articles endommagés ou erronés sont remboursés dans les {within_days} jours suivant la livraison.
      zh: 商品破损或发错的，签收后{within_days}天内可退款。
    when: {state: [delivered], reason: [damaged, wrong_item], within_days: 7, past_rest_days: true}
    then:
      outcome: refund
      shipping: whole_order
      remedies: {refund: {}, store_credit: {}, replacement: {}, partial_refund: {max_percent: 50}}
  - id: faulty-later
    text: We look into goods that prove faulty later.
    translations:
      de: Mängel, die sich später zeigen, prüfen wir einzeln.
      es: Estudiamos los defectos que aparezcan más tarde.
      fr: Nous examinons les défauts qui apparaissent plus tard.
      zh: 之后发现的质量问题由人工核实。
    when: {state: [delivered], reason: [damaged, wrong_item]}
    then: {outcome: escalate}
  - id: excluded
    text: Custom, perishable and downloaded or unsealed digital goods, and periodicals, cannot be returned.
    translations:
      de: Sonderanfertigungen, verderbliche Ware, heruntergeladene oder entsiegelte digitale Ware und Zeitschriften sind von der Rückgabe ausgeschlossen.
      es: No admiten devolución los artículos a medida, los perecederos, los digitales descargados o desprecintados ni las publicaciones periódicas.
      fr: Les articles sur mesure, périssables, numériques téléchargés ou descellés et les périodiques ne sont pas repris.
      zh: 定作、鲜活易腐、在线下载或已拆封的数字化商品以及报纸期刊，不适用无理由退货。
    when: {state: [delivered], tags: [custom, perishable, digital, periodical]}
    then: {outcome: deny}
  - id: changed-mind
    text: Goods may be returned within {within_days} days of delivery.
    translations:
      de: Ware kann innerhalb von {within_days} Tagen nach der Zustellung zurückgegeben werden.
      es: Los artículos pueden devolverse en los {within_days} días siguientes a la entrega.
      fr: Les articles peuvent être retournés dans les {within_days} jours suivant la livraison.
      zh: 签收后{within_days}天内可退货。
    when: {state: [delivered], within_days: 7, past_rest_days: true}
    then:
      outcome: refund
      wait_for: return
      refund_within: {days: 7, from_return: true}
      remedies: {refund: {}, store_credit: {}, exchange: {}}
  - id: too-late
    text: The return window has closed.
    translations:
      de: Die Rückgabefrist ist abgelaufen.
      es: El plazo de devolución ha terminado.
      fr: Le délai de retour est dépassé.
      zh: 已超过退货期限。
    when: {state: [delivered]}
    then: {outcome: deny}
