# US: 16 CFR 435 sets the seven working days for orders that did not ship. A starting point that needs legal review.
# Federal law gives no right of return, so the 30 days are a common choice and yours to change.
# Set your own time zone. The dates are the federal holidays of 2027, as observed.
version: us-v2
time_zone: America/New_York
rest_days:
  weekdays: [saturday, sunday]
  dates: [2027-01-01, 2027-01-18, 2027-02-15, 2027-05-31, 2027-06-18, 2027-07-05, 2027-09-06, 2027-10-11,
          2027-11-11, 2027-11-25, 2027-12-24, 2027-12-31]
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
      refund_within: {days: 7, working_days: true}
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
      refund_within: {days: 7, working_days: true}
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
    when: {state: [delivered], reason: [damaged, wrong_item], within_days: 30}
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
  - id: final-sale
    text: Final-sale goods cannot be returned.
    translations:
      de: Ware aus dem Abverkauf ist von der Rückgabe ausgeschlossen.
      es: Los artículos de venta final no admiten devolución.
      fr: Les articles en vente finale ne sont pas repris.
      zh: 特价清仓商品不予退货。
    when: {state: [delivered], tags: [final_sale]}
    then: {outcome: deny}
  - id: changed-mind
    text: Goods may be returned within {within_days} days of delivery.
    translations:
      de: Ware kann innerhalb von {within_days} Tagen nach der Zustellung zurückgegeben werden.
      es: Los artículos pueden devolverse en los {within_days} días siguientes a la entrega.
      fr: Les articles peuvent être retournés dans les {within_days} jours suivant la livraison.
      zh: 签收后{within_days}天内可退货。
    when: {state: [delivered], within_days: 30}
    then:
      outcome: refund
      wait_for: return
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
