measures:
  days: d[ií]as?\b
  working_days: d[ií]as? (h[aá]bil(es)?|laborables?)\b
  weeks: semanas?\b
  months: mes(es)?\b
  years: años?\b
  percent: '%|por ciento\b'
currencies: (euros?|d[oó]lar(es)?|pesos?|c[eé]ntimos?)\b
numbers: {un: 1, una: 1, dos: 2, tres: 3, cuatro: 4, cinco: 5, seis: 6, siete: 7, ocho: 8, nueve: 9, diez: 10,
          doce: 12, catorce: 14, quince: 15, veinte: 20, veintiún: 21, veintiocho: 28, treinta: 30,
          cuarenta: 40, cuarenta y cinco: 45, cincuenta: 50, sesenta: 60, setenta: 70, ochenta: 80,
          noventa: 90, cien: 100}
sentences:
  within_days: El plazo es de {figure} días desde la entrega.
  refund_days: El plazo para el reembolso es de {figure} días.
  refund_working_days: El plazo para el reembolso es de {figure} días hábiles.
  return_fee: Los gastos de devolución son de {figure}.
  restocking_percent: Los gastos de reposición son del {figure} %.
  max_worth: Esto se aplica a artículos de hasta {figure}.
  bonus_percent: El saldo para la tienda incluye un {figure} % adicional.
  max_percent: Se puede devolver hasta el {figure} % del precio.
