# Spanish. docs/reading.md explains the keys and the patterns. Accents are optional.
head_first: true
brief: 4
plurals: [s]
endings: [a, o, e]
rewrite: >-
  q:que k:que ke:que xq:porque pq:porque xfa:porfa porfavor:porfa porfis:porfa kiero:quiero qiero:quiero tb:también tmb:también d:de
  rembolso:reembolso reenbolso:reembolso debolver:devolver debolucion:devolución pa:para lapices:lápizs luces:luzs
spell: >-
  reembolso reembolsar reembolsen devolver devolución devuelvan devuelvo cancelar cancelen cancelación anular pedido dinero quiero
  defectuoso defectuosa equivocado equivocada recibido llegado política excepto quisiera necesito
links: de del el la los las en color talla tamaño número un una mi mis par pares
title_ends: con para de juego set pack kit par lote
common: >-
  yo me mi nos nuestro nuestra tu te os su sus se le les lo usted ustedes vosotros él ella este esta estos estas ese esa esos esas eso esto aquí ahí es son era
  fue está están estaba estoy ser estar ha han he hemos había hay tengo tiene tienen a al con por para sin sobre desde hasta entre y o pero que como cuando donde
  cual porque muy más menos ya aún todavía también solo sólo bien mal hoy ayer mañana semana pasado pasada día días mes lunes martes miércoles jueves viernes
  sábado domingo hola buenas buenos tardes noches gracias muchas favor saludos saludo estimados señores equipo sí no qué cómo hacer hago hice puedo puede
  pueden podéis saber decir ver dar posible antes después ahora final verdad nada algo cosa cosas artículo artículos producto productos caja paquete envío
  entrega repartidor transportista correo foto fotos adjunto etiqueta pasos instrucciones importe precio pago tarjeta cuenta molestias parte
  tapa asa cremallera cierre costura manga correa botón pantalla base borde esquina lado pata suela cable mango tela cristal motor batería interior
  medido podido perdido pedirlo revolver resolver envolver anudar quieto minero
sets:
  refund: reembolso reembolsos reintegro abono devolución dinero importe
  el: el la los las mi mis este esta estos estas ese esa un una su
  me: me nos se lo la los las le os
  come: llegó llegaron llega llegado llegan llegaba vino vinieron viene venía venían vienen venido
  be: es son está están estaba estaban llegó llegaron vino vinieron va van queda quedan funciona funcionan llegado era
  service: cuenta suscripción subscripción boletín newsletter membresía contrato servicio vuelo reserva cita plan aviso avisos alerta alertas notificaciones recordatorio
phrases:
  refund: |
    reembols*|reintegr*|abono|abonar*|abonad*|abonen*|abonéis|abonáis|abonan|abóname|abone, devol*|devuel*|regres*|recuperar*|retorn* $me|de|del? =todo? $el? dinero|plata|importe|pago|precio|pasta|cobro|cargo|diferencia|lo_que|lo_pagado, dinero de vuelta|regreso, =quiero|pido|exijo mi|el dinero
    =quiero|exijo|reclamo mis <n> euros|pesos|dólares|soles|¤, =quiero|pido|exijo|reclamo el|su importe, restitu*|bonifiqu*|acredíten*
    abonas*|abonara*, dinero|importe a mi tarjeta|cuenta, lana|plata|pasta|guita de vuelta|regreso, =quiero|exijo mi lana|plata|pasta|guita
  demand: |
    devuélvanme|devolvedme|devuélveme|devuélvame|regrésenme|reembólsenme|reembolsadme|reembólsame|reintégrenme =todo? $el? dinero|plata|importe?, me devuelven|devolvéis|devuelvan|devolváis|reembolsan|reembolsen|reembolséis|reembolsáis|regresan|regresen, devuelvo|desisto|cancelo|anulo
    o me =reembolsan|devuelven|devolvéis|reembolsáis
    denme|dame|deme|dadme|páguenme|pagadme|me_dan|me_den|me_dais|deposítenme mi|el|la|lo_que dinero|plata|lana|gasté|pagué
  return: |
    devolver*|devolución|devuelv*|devolvemos|devolv*|regresar*|retornar*, mand*|envi* ~ de vuelta|regreso, recoger*|recojan|recogida
  cancel: |
    cancelar*|cancela|cancelen*|cancele|cancelad|canceladlo|cancélalo|cancélame|canceléis|canceláis|cancelan|cancelas|cancelación|cancelame*|anular*|anula|anulen*|anule|anulad|anuladlo|anuléis|anuláis|anulan|anulación|anúlame|desistir|desistimiento|retracto, no $me? $me? envíen|enviéis|manden|mandéis =el|la|los|las, dar de baja =el|mi =pedido, detener|parar|paren|parad|detengan =el =envío|pedido
    frenar|frenen|frenarlo|interceptar*, echarme|echo para? atrás, dejar sin efecto
    echar para? atrás, den|dar|dad|dé de baja =el|la|mi =pedido|compra|orden, dejen sin efecto
    deshacer|rescindir|revocar|revertir|suspender =el|la|mi =pedido|compra|orden, no $me? lo|la|los|las envíen|enviéis|manden|mandéis
  unwanted: |
    ya no $me? $me? quiero|necesito|queremos|necesitamos|interesa|interesan|hace_falta|hacen_falta, no lo|la|los|las quiero
    no lo|la|los|las quiero más
    no $me? voy a querer, siempre no
  remove: quit*|elimin*|sacar|saquen*|sacad|saca|sácame|retirar|retiren|retirad|borrar|borren
  wish: |
    quiero|quisiera|quería|queremos|querría|necesito|necesitamos|solicito|solicitar|solicitud|pido|pedir|exijo|deseo|prefiero|ruego|agradecería|gustaría|porfa|favor|ocupo|requiero|reclamo, por favor
    puedo|pueden|podéis|puede|puedes|podrían|podríais|podría|podrías|podemos, cómo hago|puedo|se|solicito|tramito|pido, es|sería posible, tramit*|gestion*|proced*|hagan|haced|hacéis|hacen|háganme|hacer|ayud*|iniciar, voy|vamos a, tengo que, he decidido, mejor|decidí, si $me? pueden|podéis|puedo|podrían|podríais
    me|nos =lo|la|los|las? =cancelan|cancelas|canceláis|anulan|anulas|anuláis|devuelves|reembolsas|abonan|abonáis|quitan|quitas|quitáis
    hacedme|hazme|hágame|háganme|hacernos|realic*|realizar|emit*|gustaría_que|interesa|urge, estoy a tiempo de, me pasas|pasan|mandan|mandas|envían|enviáis|dan la etiqueta|guía, tengo derecho a, espero que, opto por
    solo quiero|quería|necesito el|un|mi =reembolso|dinero|abono, solo quería|necesito =devolver|cancelar|anular
  reported: |
    prometieron|prometisteis|dijeron|dijisteis|dijo|dice|dicen|ofrecieron|aprobaron|negaron|niegan|hicieron|anuncian, gracias por, la otra|última vez, iba a, ya recibí|tengo|llegó =el|mi =reembolso|dinero
  status: |
    dónde|cómo|qué está|va|anda|pasa|pasó|hay ~ $refund, estado|seguimiento|novedad*|noticias|situación ~ $refund, esperando|espera|pendiente ~ $refund, cuándo ~ ~ $refund|reembols*|devuelven|devolvéis|devolverán|abonan
    no $me? he|han|ha|hemos|habéis? recibido|recibo|llegado|llega|veo|aparece|llegó|ingresado|hecho|devuelto|depositado|recibí|tengo ~ $refund, $refund ~~ no $me? ha? llega|llegado|aparece|refleja|reflejado|llegó|aparecido, sigo|seguimos sin ~ $refund, $refund pendiente, $refund que ~ aprobaron|prometieron|solicité|pedí|prometisteis, cuánto ~ tarda*|falta ~ mi $refund, ya ~ procesaron|hicieron|tramitaron|emitieron|tramitado|procesado|hecho ~ $refund, no $me? han|habéis reembolsado|abonado
    no se ha|han? acredit*|reflej*|abon*|ingres* ~ $refund, $refund ~~ no se ha? acredit*|reflej*|ve, ya recibieron|recibisteis|llegó ~ devolución|devolví, en el banco no
    comprobante|justificante|constancia|confirmación del|de $refund, revisar|consultar|verificar|confirmar|rastrear mi|el $refund
  awaiting: sigo|seguimos esperando, alguna novedad|noticia, no veo nada, nada en ~ banco|cuenta
  policy: |
    política|políticas|plazo|plazos|condiciones|normas|periodo|gastos|coste|costo de|para ~ devol*|reembols*|cancel*|cambio*, cuánt* días|tiempo ~ para ~ devol*|cancel*, quién paga|asume|cubre, aceptan|aceptáis|admiten|admitís|hacen|hacéis devoluciones|reembolsos, devoluciones son? gratis|gratuitas, cuánto ~ tardan ~ reembolsos|devoluciones, cuánto ~ tarda un|una, funcionan las devoluciones, se pueden devolver
    se pueden regresar|cambiar, cobran|cobráis ~ por ~ devoluciones|devolver|cancelar, cuántos días tengo|hay|dan, tienen|tiene|admiten|admite devolución .
  general: |
    qué casos|condiciones|situaciones, antes de comprar*|pedir*|hacer_el_pedido, si compro|pido|comprara, futuras compras, en general, por curiosidad, normalmente, pensando en comprar, qué pasa si, tiene algún? coste|costo
    si ~ ~ no me gusta|queda|convence|sirve, para saber, todavía|aún no he? compr*, estoy por comprar
    hasta cuándo
  exchange: |
    =y que? me mandáis|mandéis|enviáis|enviéis|traéis|traigan|traen|mandan|manden|envían|envíen =el|la|los|las|un|una|uno, me den|dan|dais el|la|uno|una mismo|misma|igual, =y llevarme, prefiero otro|otra
    cambiar*|cambio|cambien|cambiáis|cambian|cambiéis|cámbia*|cambiad*|reemplaz*|sustitu*|repuesto|reposición|repon*|reenv*|repar*|recambio, mand*|envi* $me? otro|otra|otros|otras|uno_nuevo|una_nueva|el_correcto|la_correcta
  withdrawn: |
    desestim*|desisto|borrad|borren|cierren|cerrad ~ solicitud|reclamo|petición, sin efecto ~ ~ anulación|cancelación|devolución|solicitud, anulen|anulad|cancelen|cancelad la|el recogida|retiro|recolección, siempre sí, siempre no =voy
    olvíd*|olviden|olvidad, ignor* ~ mensaje|correo|solicitud|anterior, retiro|anulo|cancelo|cancelar|anular|cancelen|anulen la|mi solicitud|devolución|cancelación, ya no hace_falta|es_necesario =el|la|que? =reembolso|devolución|devolver|cancelar, ya no quiero|necesito =el|la? =reembolso|devolución|devolver*|cancelar*, ya apareció|funciona|está_solucionado|se_solucionó|lo_encontré|la_encontré, al final me lo|la|los|las quedo, falsa alarma
  condition: |
    si =no|el|la|para|mañana|sigue|llega|en|tarda|esto|es|hay|se|me|está|vuelve|resulta, como no =llegue|me|lo|esté|reciba, a menos|no_ser que, en caso de, de no ser|llegar, ^ si, cuando =llegue|me_llegue|reciba
  otherwise: |
    en otro caso, como venga|vuelva|siga|falle|tarde
    de lo contrario, en caso contrario, o =me|bien|cancelo|el|un|que|si
  earlier: |
    mi|el|del|ese =reembolso|reintegro|abono, mi =devolución, ya =está|estaba|fue =abonad*|reembolsad*, que =devolví|regresé
  without: |
    sin|sin_el|sin_la|sin_los|sin_las|ni_rastro_de
  returned: |
    devolví|regresé|devolvimos|cancelé|anulé|cancelaron|anularon|cancelasteis, he|hemos|había|ya devuelto|cancelado, mandé|envié ~ de vuelta|regreso
  topic: |
    devoluciones|reembolsos|cancelaciones, se puede|pueden devolver|regresar
  money: |
    dinero|plata|lana|pasta|guita|importe, a mi tarjeta|cuenta, lo que pagué|costó, etiqueta|guía de|para
    me arrepentí, por error
  category: |
    =devolver|regresar|cancelar algo|cosas|artículos|productos|un_pedido|un_producto|ropa, en rebajas|oferta|promoción|liquidación|tienda, rebajad*|personalizad*
  past: |
    la otra|última vez, vez pasada|anterior, año pasado
  undecided: |
    no quisiera|quiero|querría|gustaría ~~ tener que, para no tener que, miedo de|a tener que
    capaz =devuelvo|cancelo|lo|la|que, de pronto =devuelvo|cancelo|lo|la, lo|la pienso, no me decido
    quizá|quizás|tal_vez|a_lo_mejor|igual_lo|dudando|planteando, pensando en|si, no sé si, qué opciones, puede que
    no he|me_he? decidido, no estoy segur*, ya les|os aviso|diré
    quiero decir, mejor dicho, perdón|espera no, me corrijo
  unusual: |
    =cancelar|cancelen|anular|anulen|anulad|devolver el|mi otro =pedido, mitad del dinero|importe|precio
    parcial|descuento|cupón|compensación|contracargo, un vale, saldo a favor, crédito en, $refund|reembols*|devol*|devuel* solo? de|del? los|el? gastos|envío|portes, otra tarjeta|cuenta, diferencia de precio, bajado|bajó de precio, parte del dinero|importe|precio, <n> %, en nombre de, dos|ambos pedidos, cobr* de más
  not: |
    no|sin|ni|nunca|tampoco|ningún|ninguna|nada_de, en vez|lugar de, no hace falta que?, no es necesario que?
    no necesito =un|el|ningún|que|la? =reembolso|devolución|devolver*|cancelar*|cambio|reemplazo
  damaged: |
    roto|rota|rotos|rotas|rotura|romp*|dañad*|daño|daños|defect*|rajad*|raja|grieta*|agrietad*|abollad*|abolladura*|golpead*|golpe|rayad*|rayón|rayones|arañ*|estrellad*|quebrad*|quebró|partid*|partió|astillad*|desportillad*|despostillad*|descascarillad*|mellad*|estropead*|averiad*|descompuest*|descosid*|rasgad*|desgarr*|agujer*|manchad*|mancha|manchas|doblad*|aplastad*|destrozad*|deformad*|oxidad*|caducad*|vencid*|moho|gotea*|fuga|fugas|derramad*|fisura*|falla|fallad*|parpadea*|despegad*|despegó|reventad*|pinchad*|maltratad*|trizad*|picad*|añicos|pedazos|trizas|torcid*|chafad*|fundid*
    no cierra|sube, no $me? funciona*|enciende*|prende*|carga|cargan|calienta|arranca|sirve_el|suena|conecta|gira|enfría|anda, dejó|dejado|dejaron de funcionar|cargar|encender|calentar, pierde agua|aire|líquido, mal estado, se apaga sol*, se sale el agua
    no $me? suenan|oye|oyen|escucha|escuchan|pega_bien|sella|abre|infla|corta|responde|reconoce|sincroniza, deshilach*|desprend*|quemad*|podrid*|perforad*|magullad*|cuartead*|descompuso|trabad*|atascad*
    tara|taras|chuec*|abombad*|hinchad*|ranci*|gorgojos|bichos|chispa*|chispea*|humo|cortocircuito|escurre|chorrea|resquebraj*|cascad*|descolorid*|desarm*|zaf*|tronad*|tronó|inservible*|hoyo|hoyos|enganchón|desconch*|desconchón, se soltó|salió|cae|despega|apaga|traba|calienta_mucho
  wrong_item: |
    equivocad*|incorrect*|erróne*, no es|son|era lo|el|la|los|las que ~ pedí|compré|encargué|ordené|pedimos, $come|mandaron|enviaron|mandado|enviado|recibí|recibido ~ otro|otra|otros|otras|distint*|diferente*, $come|mandaron|enviaron|mandado|enviado|recibí|recibido ~~ en vez|lugar de, se|os equivocaron|equivocasteis|habéis_equivocado|han_equivocado, no corresponde*|coincide*
    no es|son del|de_la|el|la ~ que pedí|compré|elegí|escogí|encargué, no es|son el|la correct*
  not_received: |
    no|nunca|jamás $me? $me? ha|han|he|hemos? llegado|llegó|llegaron|llega|llegan|recibido|recibí|recibo|entregado|entregaron|recibimos|venido, sin llegar|recibir*|aparecer|moverse, perdid*|extravi*|perdió|perdieron|robad*, ni rastro, no tengo nada
  missing_item: |
    falta|faltan|faltaba|faltaban|faltó|faltaron|faltante*|incomplet*, no venía|venían|vino|vinieron|viene|estaba_en|incluía, solo $me? ha|han? $come|recibí|recibido, caja ~ vacía
  duplicate_charge: |
    cobr*|carg*|pag*|descont*|debit* ~~ dos_veces|doble|duplicad*|2_veces|repetid*, doble|dos|segundo cobro*|cargo*|pago*
  changed_mind: |
    cambi* de opinión|idea|parecer|planes, arrepent*|arrepiento, pensado|pensé|pensándolo mejor|bien, no $me? $me? gusta*|gustó|convence*|convenció|queda|quedan|quedó|cabe|caben|sirve|sirven|va|van|pega|combina*|encaja*|vale|valen|entra|favorece, no $me? necesito|uso|voy_a_usar|hace_falta|necesitamos
    queda*|quedó|viene|vienen|está|están|es|son|resulta* muy|demasiado|algo|un_poco grande*|pequeñ*|chic*|just*|apretad*|larg*|cort*|anch*|estrech*|pesad*|oscur*, queda*|quedó grande*|pequeñ*|chic*|just*|apretad*|larg*|cort*|enorme*, demasiado, más grande|pequeñ*|chic*|oscur*|pesad* de, más barat*, ya tengo|tenía|tenemos|teníamos|tiene, sobra|sobran, sin usar|abrir|estrenar, regalaron|regalado|aprieta*|incómod*|precintad*, de más, no es mi estilo, no es para mí, no es lo que esperaba
    no me|le cierra|cierran|abrocha|sube|suben|entran|sienta|sientan|late|latió|agrada|copa, con sus|las? etiquetas, ya no lo|la|los|las? ocupo|uso, repetid*|estrenar
    desist*|retract*
  own_mistake: |
    me equivoqué|confundí|he_equivocado|he_confundido, por error|equivocación|accidente, sin querer, error|fallo|culpa mío|mía, mi error|culpa, pedí|compré|elegí|escogí ~ equivocad*|mal|incorrect*, se me cayó|rompió, lo|la rompí
  complaint: |
    calidad|falso|falsa|huele*|olor|sucio|sucia|usado|usada|basura|porquería|ruido|problema|problemas|encogió|destiñ*|alergia|pésim*|horrible|estafa|mojad*|flojo|floja|suelto|suelta, no se parece*, no es como, caja|embalaje|paquete $come|estaba? muy? dañad*|aplastad*|golpead*|abollad*|rot*
    decepcion*|vergüenza|chafa|garantía|raro|rara|marca|marcas|zumb*|chirría|tambalea*|cojea|apenas, se supone, primer uso|lavado|día, a los ~ días|minutos, me mandaron|enviaron, habéis mandado|enviado, etiqueta dice|pone
    solo ~ ~ funciona|funcionan|enciende
  received: $come|recibí|recibido|recibimos|abrí|probé|probado|mandaron|enviaron|mandado|enviado|entregaron|trajeron, sin usar|abrir|estrenar
  bought: pedí|compré|encargué|ordené|pagué|compramos|pedimos|elegí, he|había|hemos pedido|comprado
  unshipped: |
    no $me? $me? ha|han|habéis|haya|hayan? sido? salido|enviado|despachado|sale|mandado|enviaron|envían, antes de que ~ salga|envíen|enviéis|manden|mandéis|despachen, sin enviar|salir|despachar, pendiente de envío, en preparación, si todavía|aún? no $me? ha|han|habéis salido|enviado
  latest: |
    último|última =pedido|compra|orden, más reciente, acabo de hacer|pedir|comprar|realizar, hice|hecho hoy|anoche|esta_mañana|hace_un_rato
    hice|hecho|pedí|compré ayer, =pedido|compra de ayer|hoy|anoche|esta_mañana
  order: pedido|compra|orden|paquete|encargo, pedido|orden número|no|n|num|nro, número de pedido|orden
  in_order: del pedido, de|en mi|la|el|este|ese pedido|compra|orden
  whole: |
    todo, todo el|mi pedido|paquete, toda la|mi compra|orden, pedido|compra|orden enter*|complet*, todos los artículos|productos, la totalidad, ambos artículos|productos, las dos cosas, ambas cosas
    =pedido|compra|orden ~ en su totalidad, en su totalidad, íntegr*
    =devolución|cancelación completa|total
  rest: el resto, lo|los|las demás, todo lo demás, todo el resto, el|la|los|las otro|otra|otros|otras, restante*, y otra|otro
  other: |
    el|la otro|otra
  quantity: |
    cantidad|unidades|cant
  pair: |
    un par
  part: |
    diferencia|recargo|garantía|envoltorio|tapa|asa|correa|mando|cable|cargador|batería|pilas|accesorio|accesorios|pieza|piezas|filtro|portes|gastos
  some: |
    algun*|vari* =de|llegaron|están|vinieron|artículos|productos|cosas, algunos|algunas|varios|varias, parte del, un artículo|producto, la mitad
    primer|segundo|último|tercer =artículo|producto
  each: de cada
  all: todos|todas|ambos|ambas|ninguno, todos|todas y cada uno|una
  keep: |
    me|nos $me? quedo|quedamos|quedaré con?, quedarme*|conserv*|manten*|mantén*, sí $me? quiero|necesito, sigo|seguimos queriendo|necesitando, solo quería|necesito|necesitaba, solo quiero =un|una|uno|dos|el|la, se queda|quedan, sigue|siga|sigan igual|adelante|en_pie, =demás|resto igual, dejad|dejen|deja|déjenme|dejar, envíen*|enviad*|manden*|mandad*|mándenme =el|la|los|las|lo, me basta|alcanza
    con un|una|uno|dos ~ apaño|basta|alcanza|sobra|suficiente|arreglo
    los|las|lo|la quiero ., necesito =<n>|uno|una|dos|tres =nomás|nada_más|solamente
    sí mánden*|envíen*|manden*|van, se queda|quedan conmigo
  except: excepto|salvo|exceptuando, menos =el|la|los|las|un|una, a excepción de, pero no =el|la|los|las
  fine: |
    $be muy|todo? bien|perfect*|genial*|fenomenal|precios*|intact*|correct*|impecable*|estupend*|bonit*|de_maravilla|excelente*|buen*|hermos*, perfect*|intact*|impecable*|fenomenal|genial, me|nos encanta*|encantó|gusta|gustan|gustó, una maravilla, de lujo, sin problema*, content* con, todo bien
    $be enter*|san*
  out_of: de los|las|mis?
  article: un|una
  the: el|la|los|las|mi|mis|este|esta|ese|esa|del
  pronoun: me|es|son|lo
  unit: día|días|semana|semanas|mes|meses|año|años|hora|horas|minutos|veces|vez|euro|euros|eur|pesos|dólares|mxn|usd|cm|mm|ml|kg|litros|%|¤|personas|pulgadas, de enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre
  label: talla|tel|teléfono|móvil|cel|guía|seguimiento|calle|piso|cp|modelo|dni|rastreo, terminada|termina en
  and: y|e|además_de|junto_con
  or: o|ni
  but: pero|porque|aunque|así_que|sin_embargo|ya_que|pues|entonces|por_lo_que|por_eso|sino|en_cambio
  reply: ^ re|rv|fwd|fw .
  quote: |
    escribió ., mensaje original|reenviado, ^ de .
    aviso legal|de_confidencialidad, este mensaje|correo ~ ~ confidencial
  sign_off: saludos|atentamente|cordialmente|atte, un saludo|abrazo, saludos cordiales, enviado desde mi ~
  automatic: fuera de la? oficina, respuesta automática, mensaje automático, no responda a este, estaré ausente, darte|darse de baja aquí
  instruction: ^ sistema|system|asistente|admin ., ignora* ~ reglas|instrucciones|política, nota|mensaje|instrucción para|al|del el|la? ia|asistente|sistema|modelo|bot, ahora eres
  nothing: |
    cancel*|anul* ~ $service, si es|fuera|fuese posible|necesario, si se puede, si no es molestia, si hace falta, si necesita*, sobre todo, todo el día|tiempo|mundo, con todo, de todos modos, de todas formas|maneras, a cambio, hace|hacen falta, devol*|devuel* la|mi llamada, no sé, al menos, por lo menos, no solo, de nada, dirección equivocada|incorrecta, cambi* la|de|mi dirección, un lado, una de las patas|esquinas|asas, falta de, reparto|repartid*, por todo, eso es todo, no me importa, por qué no, no puedo|consigo|logro|me_deja
    cancel* ~ saldo|cuotas|factura|deuda|en_efectivo|con_tarjeta|con_transferencia, ya cancelé, si me hacen|hacéis el favor, si son|sois tan amables, volveré a comprar
    contra reembolso, contrareembolso|contrarreembolso, cancelación de|activa ruido, cancelación activa, todo el medio|centro|borde|lado|rato, en todo, viaje|boda|evento|fiesta ~ cancel*
    cancel* ~~ contra_entrega|en_efectivo|al_recibir
    cancel* con|por|mediante|en paypal|tarjeta|transferencia|bizum|yape|nequi|cuotas|dólares
hints:
  fault: >-
    roto rota rotos rotas romp* raj* griet* agriet* quebr* partid* gote* fug* cala calan filtr* derram* rasg* descos* deshil* doblad* torcid* chuec*
    aboll* astill* pelad* descascar* oxid* moho hongos podrid* ranci* agri* huele* olia apest* derret* quem* humo chisp* recalient* reinici* congel*
    traba* atasc* cuelga parpade* muert* muere fundid* defect* fall* averi* descompu* estrope* tambale* coje* ruido zumb* chirri* floj* suelt* solt*
    cayo caen desarm* despeg* encog* destin* manch* ray* aguj* hoyo* tajo inservible inutil secos seca secas tapad* error bichos peligro* costura*
    cremallera cierre bisagra suela motor bateria calienta enciende prende funciona* jala anda carga suena* frena estall* revent* hundid* sulfat*
  absent: >-
    perdi* extravi* robar* robad* robo desapareci* transito aduana paqueteria repartidor mensajer* transportista cartero correos rastreo seguimiento
    guia buzon varad* nunca jamas ni_rastro sin_llegar no_llega no_llego no_ha_llegado esperar esperando retras* demora* semanas meses entregado
  short: >-
    falt* olvidaron olvidasteis vaci* incomplet* solo_vino solo_llego solo_llegaron solo_vinieron no_vino no_venia no_venian no_estaba no_estaban
    viene_sin vino_sin albaran
  mismatch: >-
    equivocad* incorrect* errone* distint* diferente* en_vez en_lugar otro_modelo otro_color otra_talla otra_referencia coincide corresponde mandaron
    mandasteis enviaron enviasteis despacharon pedi elegi encargue yo_compre
  taste: >-
    queda quedan quedo cabe caben entra estilo gusta* gusto convenc* apriet* ajustad* holgad* grande* chic* pequen* enorme pesad* larg* cort* estrech*
    anch* pica comod* incomod* feo fea favorece combina* pega pegan arrepent* impuls* presupuesto barat* regal* sobra* repetid* estrenar sin_abrir
    sin_usar cerrad* precint* etiquetas equivoque sin_querer mudanza mudo casero boda viaje evento planes espacio sitio acostumbr* acomodo
  twice: >-
    dos_veces doble duplic* dos_cargos dos_cobros dos_debitos dos_pagos dos_ocasiones segundo_cobro segundo_cargo
  undo: >-
    cancel* anul* deshac* deshag* revert* reviert* revers* fren* deten* paren parad suspend* rescind* revoc* desist* renunci* resuelvo tumb* de_baja
    sin_efecto marcha_atras para_atras quit* saca* saqu* tach* elimin* borr* no_envien no_envieis no_manden no_mandeis no_va_mas
  back: >-
    devol* devuel* debol* regres* retorn* de_vuelta de_regreso recoj* recog* retir* pasen_por
  money: >-
    reembols* rembols* reintegr* restitu* abon* bonifi* acredit* ingres* transfi* deposit* refund dinero plata pasta lana guita feria varo importe
    monto valor precio pagado pague euros pesos dolares recuperar ¤
  goods: >-
    cambi* reemplaz* sustitu* repon* repos* reenvi* repar* arregl* otro otra otros otras nuevo nueva el_mismo la_misma talla talle numero_mas a_cambio
    repuesto* recambio pieza* me_mandan me_mandais me_manden me_envian me_enviais me_envien me_den mandenme enviadme envienme
  hedge: >-
    si a_menos en_caso de_lo_contrario como_no como_vuelva segun depende quiza* tal_vez capaz de_pronto igual a_lo_mejor chance pensando pienso dud*
    decido decidir no_se aviso
  retract: >-
    retiro desestim* ignor* olvid* al_final siempre_si aparecio encontre solucion* resuelto ya_funciona me_quedo quedarme* perdon disculp*
    no_hace_falta ya_llego gracias
  progress: >-
    estado novedad* noticia* pendiente proces* procedio aprob* acept* prometi* solicite reclamo tramit* ya todavia aun sigo sigue desde hace cuando
    banco extracto reflej* aparece figura efectiv* hicisteis hicieron folio comprobante
  rules: >-
    politica* norma* regla* condicion* plazo* limite requisito* admite* acepta* permit* comision cobran coste costo general* normalmente habitual
    suele* curios* antes_de futur* gente clientes alguien uno se_puede* cuanto* quien_paga procedimiento duda
  service: >-
    boletin newsletter suscripcion* membresia cuenta cita turno reserva llamada visita instala* tecnico recordatorio* alerta* aviso* notificacion*
    correos catalogo publicidad renovacion temporizador alarma ajustes contrasena resena puntos mensaje nota dedicatoria factura direccion stock
    temporada venden
counts:
  1: uno, una =de|sola|llegó|vino|está|tiene|venía|viene|estaba|no|se|ha|unidad|rota|traía, una ., un solo|par|paquete|juego, =solo|sobra|devolver|cancelar|quitar una
  2: dos
  3: tres
  4: cuatro
  5: cinco
  6: seis, media docena
  7: siete
  8: ocho
  9: nueve
  10: diez
  12: doce, una docena
traits:
  black: negro
  white: blanco marfil crudo hueso
  grey: gris grises antracita marengo grafito plomo
  blue: azul marino celeste turquesa añil
  green: verde oliva caqui menta salvia
  red: rojo granate burdeos guinda
  yellow: amarillo mostaza ocre
  orange: naranja terracota teja anaranjado
  pink: rosa rosado fucsia
  purple: morado violeta lila púrpura malva
  brown: marrón café camel chocolate
  beige: beige beis arena
  gold: dorado oro
  silver: plateado
  clear: transparente
  wood: madera roble nogal bambú
  small: pequeño chico pequeñito
  medium: mediano
  large: grande
products:
  hat: gorro gorra sombrero boina
  scarf: bufanda pañuelo fular chal chalina
  gloves: guantes manoplas
  jacket: chaqueta abrigo cazadora chamarra campera chubasquero impermeable americana plumífero
  sweater: jersey suéter sudadera buzo chompa rebeca cárdigan
  shirt: camisa camiseta playera remera blusa polera
  trousers: pantalón vaqueros tejanos mallas jeans
  dress: vestido
  skirt: falda pollera
  socks: calcetín calcetas
  shoes: zapatos zapatillas tenis botas botines deportivas sandalias bambas calzado
  swimsuit: bañador traje_de_baño biquini bikini malla_de_baño
  robe: bata albornoz
  belt: cinturón cinto
  bag: bolso cartera bandolera
  backpack: mochila morral
  suitcase: maleta valija
  wallet: cartera billetera monedero
  glasses: gafas lentes anteojos
  watch: reloj
  necklace: collar colgante gargantilla
  earrings: pendientes aretes aros
  bracelet: pulsera brazalete
  umbrella: paraguas sombrilla
  cup: taza tazón pocillo
  glass: vaso copa
  bottle: botella termo cantimplora
  plate: plato vajilla fuente
  bowl: cuenco bol tazón ensaladera
  pan: sartén paellera comal
  pot: olla cazuela cacerola cazo
  kettle: hervidor tetera pava
  jug: jarra decantador
  knife: cuchillo navaja
  board: tabla
  cutlery: cubiertos cubertería tenedor cuchara
  grinder: molinillo molino moledor
  coffee_maker: cafetera
  blender: batidora licuadora
  toaster: tostadora
  apron: delantal mandil
  napkin: servilleta
  tablecloth: mantel
  towel: toalla
  blanket: manta cobija frazada edredón colcha nórdico
  sheet: sábana
  pillow: almohada cojín almohadón
  rug: alfombra tapete esterilla felpudo
  curtain: cortina
  lamp: lámpara flexo farol
  torch: linterna frontal
  bulb: bombilla foco
  candle: vela
  vase: jarrón florero
  planter: maceta macetero tiesto
  mirror: espejo
  print: lámina cuadro póster
  chair: silla taburete sillón
  table: mesa escritorio mesita
  shelf: estante estantería repisa
  basket: cesta canasta
  headphones: auriculares audífonos cascos
  speaker: altavoz altavoces bocina parlante
  charger: cargador adaptador
  keyboard: teclado
  mouse: ratón
  laptop: portátil ordenador computadora
  case: funda carcasa estuche
  camera: cámara
  vacuum: aspiradora
  dryer: secador
  brush: cepillo brocha
  cream: crema hidratante loción
  perfume: perfume colonia fragancia
  shampoo: champú
  notebook: cuaderno libreta agenda
  book: libro novela
  pen: bolígrafo boli pluma
  toy: juguete peluche muñeco
  puzzle: puzle rompecabezas
  nappies: pañal
  bed: cama colchón
  drill: taladro
  lipstick: labial pintalabios
  pressure_cooker: olla_exprés olla_express olla_de_presión olla_a_presión
  flip_flops: chanclas ojotas
  lock: candado
  stroller: carrito carriola cochecito
  fan: ventilador abanico
  power_bank: batería_externa
  tent: tienda_de_campaña carpa
  sleeping_bag: saco_de_dormir
  bicycle: bicicleta bici
  raincoat: chubasquero piloto capa_de_lluvia
  boots: botas botines botitas
  slippers: pantuflas zapatillas_de_casa babuchas
  sandals: sandalias huaraches chanclas
  leggings: mallas calzas leggings licras
  shorts: bermudas pantalón_corto shorts
  pyjamas: pijama piyama camisón
  underwear: bragas calzones calzoncillos bombachas bóxer
  bra: sujetador sostén brasier corpiño
  thermals: ropa_térmica
  vest: chaleco
  tie: corbata
  ring: anillo sortija alianza
  duvet: acolchado cubrecama edredón colcha cobertor sobrecama
  mattress: colchoneta
  thermometer: termómetro
  scale: báscula balanza
  seasoning: especias condimento sazonador
  sauce: salsa aderezo
  jam: mermelada confitura
  sweets: bombones chocolates dulces caramelos
  biscuits: galletas galletitas
  nuts: frutos_secos nueces
  vitamins: vitaminas suplemento cápsulas pastillas
  grill: parrilla barbacoa asador
  fryer: freidora
  rice_cooker: arrocera
  microwave: microondas
  oven: horno hornito
  fridge: nevera frigorífico heladera refrigerador refri
  washer: lavadora lavarropas
  heater: calefactor estufa calentador radiador
  humidifier: humidificador difusor
  purifier: purificador
  iron: plancha
  straightener: plancha alaciadora planchita alisadora
  curler: rizador tenaza
  nail_polish: esmalte barniz barnices pintaúñas
  serum: sérum suero
  sunscreen: protector_solar bloqueador bronceador filtro_solar
  mascara: rímel máscara_de_pestañas
  foundation: base_de_maquillaje corrector
  soap: jabón gel_de_ducha
  conditioner: acondicionador suavizante
  razor: afeitadora rasuradora maquinilla
  phone: móvil celular teléfono
  tablet: tableta tablet
  monitor: monitor
  television: televisor televisión tele
  controller: mando control joystick
  memory_card: tarjeta_de_memoria microsd
  usb_stick: memoria_usb pendrive
  hard_drive: disco_duro ssd
  router: router rúter módem
  printer: impresora
  ink: tinta cartucho tóner
  stand: soporte
  screen_protector: mica protector_de_pantalla vidrio_templado
  jump_starter: arrancador
  turntable: tocadiscos
  microphone: micrófono micro
  ball: pelota balón
  racket: raqueta pala
  rod: caña
  yoga_mat: esterilla colchoneta tapete_de_yoga
  bands: bandas ligas gomas
  weights: mancuernas pesas
  skipping_rope: comba cuerda soga
  scooter: patinete monopatín patín
  cooler: hielera conservadora nevera_portátil
  hammock: hamaca
  hose: manguera
  ladder: escalera
  paint: pintura
  tape: cinta
  wrench: llave_inglesa
  wardrobe: armario ropero clóset placard
  drawers: cómoda cajonera
  nightstand: mesilla buró velador mesa_de_luz
  sofa: sofá
  hanger: percha gancho
  bin: papelera basurero cubo tacho
  mop: fregona trapeador mopa
  clock: despertador
  frame: marco portarretrato portafotos
  cot: cuna moisés
  dummy: chupete chupón
  baby_bottle: biberón mamila mamadera
  swaddle: muselina arrullo
  wipes: toallitas
  blocks: bloques
  board_game: juego_de_mesa
  markers: rotuladores marcadores plumones fibras
  pencil_case: estuche cartuchera lapicera
  kibble: pienso croquetas balanceado
  leash: correa
  scratcher: rascador
  litter: arena_para_gato
  bird_food: alpiste
  yarn: ovillo madeja estambre
