page:
  language: Idioma
  preview: Esto es una vista previa. No se envía nada de lo que elija aquí.
  problem: No podemos mostrar esta página
  start_again: Buscar su pedido
  continue: Continuar
  back: Volver
  pick: Elija…
  order_number: Número de pedido
  return_number: Número de devolución

  find:
    title: Devoluciones y cambios
    text: Devuelva o cambie un artículo, o cancele un pedido. Verá lo que recibirá antes de decidir.
    email: Correo electrónico del pedido
    button: Buscar mi pedido

  order:
    title: Pedido {{.order}}
    requests: Sus solicitudes
    unshipped: Aún no se ha enviado nada de este pedido.
    cancel: Cancelar todo el pedido
    cancel_some: O cancele solo una parte
    choose: ¿De qué artículos se trata?
    too_long: Este pedido tiene demasiados artículos para mostrarlos aquí. Escríbanos e indique de cuáles se trata.
    nothing_left: Ya no se puede solicitar aquí nada de este pedido.
    taken: "No disponible aquí: forma parte de otra solicitud o ya se ha tramitado."
    last_day: Puede solicitar su devolución hasta el {{.day}}.
    units: ¿Cuántos?
    reason: ¿Por qué?
    remedy: ¿Qué desea?
    variant: ¿Qué talla o color prefiere?
    arrived: El paquete me ha llegado
    write: ¿Otra cosa? Escríbanos
    write_instead: Cambie su selección abajo, o escríbanos

  guess:
    title: ¿Es esto lo que quería?
    text: Nos escribió sobre el pedido {{.order}}. Hemos rellenado lo que pudimos deducir. Revíselo y complete el resto.

  reason:
    changed_mind: No lo quiero o no me queda bien
    damaged: Está dañado o defectuoso
    wrong_item: No es lo que pedí
    not_received: El paquete no ha llegado
    missing_item: Faltaba en el paquete

  remedy:
    refund: Mi dinero
    store_credit: Saldo para la tienda
    exchange: Otra talla u otro color
    replacement: El mismo artículo de nuevo

  payout:
    money: Dinero de vuelta
    store_credit: Saldo para la tienda
    goods: Artículos nuevos, sin coste

  receipt:
    total: Total
    in_place_of: En lugar de {{.goods}}
    goes_back: El dinero vuelve por el mismo medio con el que pagó.
    converted: Estas cifras están en la moneda de la tienda. Si pagó en otra, recibirá el equivalente en esa moneda.

  term:
    discount: Su descuento
    tax: Impuestos
    given_before: Descuentos ya concedidos
    reduction: Diferencia de precio
    shipping: Gastos de envío
    duties: Aranceles
    tip: Propina
    overcharge: Cobrado de más
    cap: Excede lo que queda de su pago
    restocking: Gastos de reposición
    return_fee: Gastos de devolución
    advance: Ya abonado
    goodwill: Compensación
    rounding: Redondeo
    bonus: Bonificación

  review:
    title: Revise su solicitud
    by_person: Tenemos que revisarlo antes de poder decirle qué recibirá. Le escribiremos.
    message: Algo que debamos saber (opcional)
    next: Qué pasa después
    send_back: "Devuelva lo siguiente, de modo que nos llegue como tarde el {{.day}}:"
    intercept: El paquete está en camino, así que primero intentaremos detenerlo.
    nothing_to_send: No tiene que devolver nada.
    due: Según nuestra política, el plazo para pagar vence el {{.day}}.
    if_available: Si no podemos enviarle los nuevos artículos, le escribiremos.
    checked: Revisamos cada solicitud antes de pagar o enviar nada.
    send: Enviar mi solicitud
    cancel: Sí, cancelar mi pedido
    change: Cambiar algo

  sender:
    title: Obtener una etiqueta prepagada
    optional: Indique la dirección desde la que envía. Déjela vacía si prefiere enviarlo por su cuenta.
    name: Su nombre
    street: Calle y número
    street2: Piso o puerta (opcional)
    postcode: Código postal
    city: Localidad
    region: Provincia o estado
    phone: Teléfono (opcional)
    button: Solicitar la etiqueta

  photos:
    needed: Añada una foto en la que se vea el problema
    optional: Fotos (opcional)
    hint: Hasta {{.photos}}. Eliminamos sus datos de ubicación.

  write:
    title: Escríbanos sobre el pedido {{.order}}
    message: Su mensaje
    button: Enviar el mensaje

  done:
    sent: Hemos recibido su mensaje.
    confirmed: Gracias. Su solicitud está confirmada.
    mailed: El enlace va de camino al correo del pedido.

  confirm:
    title: ¿Lo ha solicitado usted?
    button: Sí, es mi solicitud
    not_you: Si no ha sido usted, escríbanos abajo o anule la solicitud.

  mail:
    title: Ahora revise su correo
    text: Abra el enlace que enviamos al correo del pedido y confirme que la solicitud es suya. Si hay etiqueta, también estará allí.
    again: Enviar el enlace de nuevo

  status:
    reload: Actualizar
    to_order: Volver al pedido {{.order}}
    send_by: Deben llegarnos como tarde el {{.day}}.
    label: Abrir la etiqueta prepagada
    label_until: Imprímala, péguela en el paquete y entréguelo como tarde el {{.day}}.
    label_by_link: Su etiqueta prepagada se abre desde el enlace de nuestro correo.
    slip: Abrir el comprobante para el paquete
    no_printer: ¿Sin impresora? Escriba el número de devolución en un papel y métalo en el paquete.
    address: Envíelo a
    no_address: Escríbanos y le diremos adónde enviarlo.
    tracking: "Número de seguimiento:"
    unread: Leeremos su mensaje antes de hacer nada más.
    our_message: Nuestro mensaje
    asked: Su solicitud se refiere a
    write: Escríbanos

  left_out:
    title: No incluido
    text: Estos artículos no nos llegaron o no pudimos aceptarlos. Escríbanos si cree que es un error.

  give_up:
    title: Anular esta solicitud
    text: Su pedido se queda como está, y la etiqueta, si la hay, deja de valer.
    button: Sí, anularla

  slip:
    title: Comprobante de devolución
    how: Imprima esta página desde el menú del navegador y métala en el paquete.

  standing:
    checking:
      title: Un momento
      text: Tenemos su solicitud. Esta página se actualiza sola.
    written:
      title: Hemos recibido su mensaje
      text: Le responderemos por correo electrónico.
    in_review:
      title: Tenemos su solicitud
      text: Aún no está decidida. Le escribiremos, y en esta página verá su estado.
    needs_photo:
      title: Necesitamos una foto
      text: Añada abajo una en la que se vea el problema.
    needs_reply:
      title: Tenemos una pregunta
      text: Le hemos escrito. Responda a nuestro correo o escriba abajo.
    send_back:
      title: Devuelva sus artículos
      text: Embálelos bien, con el comprobante dentro.
    on_its_way:
      title: Su paquete está en camino
      text: Lo tiene el transportista. No tiene que hacer nada más.
    arrived:
      title: Su paquete ha llegado
      text: Lo estamos revisando y le escribiremos.
    approved:
      title: Aprobada
      text: Lo estamos tramitando y le escribiremos cuando esté hecho.
    refunded:
      title: Reembolsado
      text: El dinero ya ha salido. Puede tardar unos días en llegarle.
    given:
      title: Hecho
      text: Hemos tramitado su solicitud, como se indica abajo.
    released:
      title: Su pedido está cancelado
      text: Su pago nunca se cobró y ya está liberado.
    owed:
      title: Nuestro pago no se ha completado
      text: Se lo seguimos debiendo y lo estamos revisando.
    denied:
      title: No hemos podido aceptar su solicitud
      text: Nuestro correo explica el motivo. Si hemos entendido algo mal, escríbanos.
    withdrawn:
      title: Esta solicitud se ha anulado
      text: No se hará nada más con ella.
    closed:
      title: Esta solicitud está cerrada
      text: Si queda algo pendiente, escríbanos.

  withdraw:
    heading: Derecho de desistimiento
    who: En la UE puede desistir de una compra sin dar un motivo.
    link: Desistir del contrato aquí
    title: Desistir del contrato
    text: Vale para todo el pedido. No necesita cuenta ni motivo.
    only_some: ¿Solo algunos artículos? Elíjalos aquí
    name: Su nombre
    email: Correo para nuestro acuse de recibo
    statement: Yo, {{.name}}, desisto del contrato correspondiente al pedido {{.order}}.
    goes_to: "Su correo para nuestra respuesta: {{.email}}"
    confirm: Confirmar desistimiento
    change: Cambiar estos datos
    received: Hemos recibido su desistimiento
    time: Recibido el {{.time}}.
    mailed: También enviamos este acuse de recibo a {{.email}}.
    keep: Imprima o guarde esta página como acuse de recibo.
    next: Le escribiremos sobre los artículos y su dinero.

  letter:
    link:
      subject: Su solicitud sobre el pedido {{.order}}
      confirm: "Hemos recibido una solicitud sobre el pedido {{.order}}. Abra este enlace y confirme que es suya. Allí verá también su estado y, si la hay, la etiqueta.\n\n{{.link}}\n\nSi no ha sido usted, responda para avisarnos."
      follow: "En este enlace verá el estado de su solicitud sobre el pedido {{.order}} y, si la hay, la etiqueta.\n\n{{.link}}"
    withdrawal:
      subject: Hemos recibido su desistimiento
      text: "El {{.time}} recibimos esta declaración:\n\n{{.statement}}\n\nSi no la hizo usted, responda para avisarnos."

  refused:
    no_match: No encontramos ningún pedido con ese número y ese correo. Ambos figuran en la confirmación del pedido.
    link_ended: Este enlace ha caducado o está incompleto. Busque de nuevo su pedido para continuar.
    not_found: Esta página no existe. Si necesita ayuda con un pedido, póngase en contacto con la tienda.
    only_preview: Es solo una vista previa, así que no se ha enviado nada.
    needs_link: Para esto, abra el enlace que enviamos al correo del pedido.
    changed: Lo que recibiría acaba de cambiar, así que no se ha enviado nada. Revíselo de nuevo.
    moved_on: Su solicitud ha avanzado y esto ya no es posible. Escríbanos si necesita ayuda.
    too_many: Ha habido demasiados intentos. Espere unos minutos o escríbanos por correo.
    internal: Algo ha fallado por nuestra parte. Inténtelo de nuevo.
    unreadable: No hemos podido leer el formulario. Revíselo e inténtelo de nuevo.
    photo_limits: Es demasiado grande, así que no se ha enviado nada. Admitimos hasta {{.photos}} fotos de {{.each}} MB cada una y {{.all}} MB en total.
    not_a_photo: «{{.file}}» no es una imagen JPEG o PNG, así que no se ha enviado nada. Sirve una captura de pantalla.
    too_long: Un mensaje puede tener como máximo {{.most}} caracteres.
    empty_message: Escriba un mensaje o añada una foto.
    not_an_address: Eso no es una dirección de correo.
    address: La etiqueta necesita su nombre, calle y localidad.
    withdrawal: Indique su nombre y el número de pedido.
    nothing_chosen: Marque al menos un artículo.
    no_reason: Elija un motivo para {{.goods}}.
    no_remedy: Elija qué desea para {{.goods}}.
    no_variant: Indique qué talla o color desea en lugar de {{.goods}}.
    taken: Algunos de estos artículos forman parte de otra solicitud o ya se han tramitado.
    denied: "No podemos hacerlo con {{.goods}}: {{.clause}}"
    not_offered: "Lo que ha elegido no se ofrece por ese motivo. Puede elegir: {{.remedies}}"
    out_of_stock: No tenemos existencias suficientes de esa talla o color.
    dearer: Esa talla o color cuesta más, así que no se puede cambiar aquí.
