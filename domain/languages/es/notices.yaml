name: Español
greeting: "Hola, {name}:"
anonymous: "Hola:"
and: ", "
date: "02/01/2006"
gift_card: su tarjeta regalo
other_method: su medio de pago original
paid_outside: usted directamente, por transferencia o en efectivo
tender: "{method}[ ({amount})|]"
citation: "Nuestra política de reembolsos ({version}) dice: {clauses}"
quoted: "«{text}»"
exception: Hacemos una excepción a nuestra política de reembolsos ({version}).
terms:
  shipping: los gastos de envío
  duties: los aranceles
  tip: la propina
  overcharge: lo cobrado por encima del total del pedido
  goodwill: una compensación
fees: Ya están descontados [{amount} de|los] gastos de devolución y reposición.
not_refunded: "No podemos reembolsar {items}: {clauses}"
rejected: No hemos podido aceptar la devolución de {items}, y no hemos reembolsado esa parte.
address: "Nuestra dirección para devoluciones: {address}"
status_by_kind:
  remedied:
    paid: Atendimos su solicitud el {date}.
    pending: Su solicitud está aprobada, pero aún no se ha completado.
  refunded:
    paid: Le [reembolsamos {amount}|hicimos un reembolso] el {date}. Puede tardar unos días en aparecer en su extracto.
    pending: Hay un reembolso[ de {amount}|] aprobado, que el proveedor de pagos aún no ha confirmado.
status_elsewhere: En nuestros registros consta un reembolso[ de {amount}|] en este pedido.
status_review: Estamos revisando su solicitud de [{amount}|reembolso].
status_awaited: El {date} le pedimos que nos devolviera artículos. Aún no consta su llegada, y no se ha reembolsado nada por ellos.
status_arrived: Hemos recibido artículos que nos devolvió, y aún no se han reembolsado.
status_denied: El {date} le comunicamos que no podemos reembolsar su solicitud, y no se ha reembolsado nada por ella.
money:
  by_kind:
    review: Estamos revisando su solicitud de [{amount}|reembolso], por {items}. Ese importe aún no se ha reembolsado. {fees}
    intercept: Cuando el paquete se detenga podremos revisar su solicitud de [{amount}|reembolso], por {items}. Ese importe aún no se ha reembolsado. {fees}
    return: Cuando llegue su devolución podremos revisar su solicitud de [{amount}|reembolso]. Ese importe aún no se ha reembolsado. {fees}
    reminder: Aún no se ha pagado el reembolso de esta devolución. Podremos revisarlo cuando lleguen los artículos.
    refunded: Le hemos [reembolsado {amount}|hecho un reembolso] del pedido {order}, por {items}. El importe va a {tenders}. {fees}
    remedied: Hemos atendido su solicitud del pedido {order}.
    voided: Los [{amount}|fondos] retenidos para el pedido {order} no llegaron a cobrarse y ya están liberados.
    denied: No se reembolsará nada por esta solicitud.
    correction: El reembolso[ de {amount}|] del pedido {order}, que le habíamos confirmado, ha fallado en el proveedor de pagos. Se lo seguimos debiendo hasta que le confirmemos un nuevo pago.
  denied_after_refund: No se reembolsará nada más por esta solicitud, y los reembolsos anteriores de este pedido se mantienen.
  no_refund: Por ahora no consta ningún reembolso del pedido {order} en nuestros registros.
  no_order: Este mensaje no confirma ningún reembolso.
promises:
  - \b(hemos|he|ha sido|han sido|fue|queda|está|se ha|se han)\s+(\w+\s+)?(reembolsad|abonad|devuelt|aprobad|emitid|reintegrad)
  - \b(reembolsar|abonar|devolver|reintegrar|ingresar)(emos|é|á)
  - \b(vamos a|voy a)\s+(reembolsar|abonar|devolver|reintegrar)
  - (recibirá|verá|tendrá)s?[^.]{0,40}(dinero|reembolso|importe|\d)
templates:
  review: |
    {greeting}

    Gracias por escribirnos sobre el pedido {order}.

    {money}

    {not_refunded}

    {policy}

    Volveremos a escribirle cuando haya una decisión.

    {shop}
  intercept: |
    {greeting}

    El pedido {order} ya está en camino, así que estamos pidiendo al transportista que lo detenga.

    {money}

    {not_refunded}

    {policy}

    {shop}
  return: |
    {greeting}

    Por favor, envíenos {returns} del pedido {order}, con el número de pedido dentro del paquete.

    {money}

    {address}

    {not_refunded}

    {policy}

    {shop}
  reminder: |
    {greeting}

    Aún no hemos recibido su devolución del pedido {order}. Si no ha llegado el {date}, cerraremos esta solicitud. Si ya está en camino, basta con que nos responda.

    {address}

    {shop}
  refunded: |
    {greeting}

    {money}

    {not_refunded}

    Puede tardar unos días en aparecer en su extracto.

    {shop}
  remedied: |
    {greeting}

    {money}

    {not_refunded}

    {shop}
  voided: |
    {greeting}

    El pedido {order} está cancelado.

    {money}

    {shop}
  denied: |
    {greeting}

    Lo sentimos, pero no podemos aceptar su solicitud de reembolso del pedido {order}. {reason}

    {policy}

    Si hemos entendido algo mal, respóndanos y lo revisaremos.

    {shop}
  status: |
    {greeting}

    Este es el estado del pedido {order}.

    {money}

    {shop}
  question: |
    {greeting}

    {reason}

    {shop}
  correction: |
    {greeting}

    {money}

    Lo sentimos. Lo estamos revisando y volveremos a escribirle.

    {shop}
