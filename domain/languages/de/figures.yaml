measures:
  days: (kalender)?tage?n?\b
  working_days: (werk|arbeits)tage?n?\b
  weeks: wochen?\b
  months: monat(e|en|s)?\b
  years: jahr(e|en|es)?\b
  percent: '%|prozent\b'
currencies: (euro|franken|dollar|cent)\b
numbers: {ein: 1, eine: 1, einem: 1, einen: 1, einer: 1, eines: 1, zwei: 2, drei: 3, vier: 4, fünf: 5, sechs: 6, sieben: 7,
          acht: 8, neun: 9, zehn: 10, zwölf: 12, vierzehn: 14, fünfzehn: 15, zwanzig: 20, dreißig: 30, vierzig: 40,
          fünfzig: 50, sechzig: 60, neunzig: 90, hundert: 100}
sentences:
  within_days: Die Frist beträgt {figure} Tage ab Zustellung.
  refund_days: Die Erstattung ist innerhalb von {figure} Tagen fällig.
  refund_working_days: Die Erstattung ist innerhalb von {figure} Werktagen fällig.
  return_fee: Die Rücksendegebühr beträgt {figure}.
  restocking_percent: Die Wiedereinlagerungsgebühr beträgt {figure} %.
  max_worth: Dies gilt für Ware im Wert von bis zu {figure}.
  bonus_percent: Zum Guthaben kommt ein Bonus von {figure} %.
  max_percent: Bis zu {figure} % des Preises können erstattet werden.
