measures:
  days: jours?\b
  working_days: jours? ouvr(és?|ables?)
  weeks: semaines?\b
  months: mois\b
  years: (ans?|années?)\b
  percent: '%|pour ?cent\b'
currencies: (euros?|francs?|dollars?|centimes?)\b
numbers: {un: 1, une: 1, deux: 2, trois: 3, quatre: 4, cinq: 5, six: 6, sept: 7, huit: 8, neuf: 9, dix: 10, douze: 12,
          quatorze: 14, quinze: 15, vingt: 20, trente: 30, quarante: 40, cinquante: 50, soixante: 60,
          quatre-vingt-dix: 90, cent: 100}
sentences:
  within_days: Le délai est de {figure} jours à compter de la livraison.
  refund_days: Le remboursement est dû sous {figure} jours.
  refund_working_days: Le remboursement est dû sous {figure} jours ouvrés.
  return_fee: Les frais de retour sont de {figure}.
  restocking_percent: Les frais de remise en stock sont de {figure} %.
  max_worth: Cela vaut pour les articles d'une valeur maximale de {figure}.
  bonus_percent: L'avoir est majoré de {figure} %.
  max_percent: Jusqu'à {figure} % du prix peuvent être remboursés.
