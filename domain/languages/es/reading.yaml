# The plain reader's phrases. docs/reading.md says what each list means.
asks: >-
  reembolso, reembolsar, reembolsen, reembolsarme, cancelar, cancelen, cancela, cancelad, cancelación, anular,
  anulen, anulad, mi dinero, el dinero, quiero el reembolso, quiero un reembolso, quiero mi dinero,
  quiero cancelar, quiero anular, necesito cancelar
sends_back: >-
  devolver, devolverlo, devolverla, devolverlos, devolverlas, quiero devolver, quiero devolverlo,
  quiero devolverla, devolución
whole: todo, completo, entero
order: pedido, compra, orden
arrived: llegó, llegaron, llegado, vino, vinieron, recibí
keeps_rest: el resto me lo quedo, el resto está bien, lo demás está bien
of_the: de los, de las
sign_off: gracias, muchas gracias, saludos, un saludo, atentamente
changed_mind: >-
  por error, cambié de opinión, he cambiado de opinión, me queda grande, me queda pequeño, me queda pequeña,
  no me gusta, ya no lo necesito, ya no lo quiero, me arrepentí
damaged: roto, rota, rotos, rotas, dañado, dañada, dañados, dañadas, defectuoso, defectuosa, no funciona
wrong_item: no es lo que pedí
not_received: nunca llegó, no ha llegado, no llegó
duplicate_charge: cobrado dos veces, cobraron dos veces, cobro duplicado
"1": uno, una
"2": dos, ambos, ambas
"3": tres
"4": cuatro
"5": cinco
"6": seis
harmless: >-
  hola, buenas, buenos días, buenas tardes, ayuda, por favor, porfa, quisiera, me gustaría, solicito, pueden,
  podrían, me, mi, el, la, los, las, lo, un, este, y, que, de, del, en, ha, han, he, está, solo, número, hice, hoy,
  ayer, deseo, urgente, porfis, ola
may_ask: >-
  mi reembolso, devuelvo, devuelvan, cambiar por, cambiarlo, cambiarla, cambio de talla, reemplazo, un vale,
  saldo a favor
refund_status: >-
  dónde está mi reembolso, estado de mi reembolso, cómo va mi reembolso, cómo va el reembolso,
  recibido mi reembolso, recibido el reembolso
order_status: dónde está mi pedido, cuándo llega mi pedido, número de seguimiento
policy_question: política de devoluciones, política de devolución, política de reembolso
common: >-
  si, no, o, pero, por, para, con, sin, a, al, se, es, son, su, sus, más, muy, ya, como, cuando, quiero, tengo,
  tiene, puedo, hay, otro, otra, todavía, talla
