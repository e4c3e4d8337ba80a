# The plain reader's phrases. docs/reading.md says what each list means.
asks: >-
  annuler, annulez, annulation, rembourser, remboursez, remboursement, un remboursement, remboursé, remboursée,
  veux annuler, veux un remboursement
sends_back: retourner, renvoyer, retour, veux retourner, veux renvoyer
whole: tout, toute, entière, intégral, complète, totale
order: commande, achat
arrived: arrivé, arrivés, arrivée, arrivées, reçu
keeps_rest: je garde le reste, le reste est parfait
of_the: des, sur les
sign_off: merci, merci d'avance, cordialement, bien cordialement, bonne journée
changed_mind: >-
  par erreur, changé d'avis, trop petit, trop petite, trop grand, trop grande, ne me va pas, ne me plaît pas
damaged: >-
  cassé, cassée, cassés, cassées, abîmé, abîmée, endommagé, endommagée, déchiré, déchirée, défectueux, défectueuse,
  ne fonctionne pas
wrong_item: pas ce que j'ai commandé
not_received: jamais reçu, jamais arrivé, jamais arrivée
duplicate_charge: débité deux fois, débitée deux fois, double prélèvement
"1": un seul, une seule, l'un, l'une
"2": deux
"3": trois
"4": quatre
"5": cinq
"6": six
harmless: >-
  bonjour, bonsoir, svp, s'il vous plaît, merci de, je, j'ai, j'aimerais, souhaite, voudrais, demande, pouvez-vous,
  me, ma, mon, le, la, les, l, d, il, elle, et, de, est, sont, être, seulement, n°, numéro, hier, aujourd'hui, bjr,
  salut, veuillez, moi, passée, été, colis, jveux, jvoudrais
may_ask: mon remboursement, renvoie, retourne, échanger, échange, remplacer, remplacement, un avoir, bon d'achat
refund_status: où en est mon remboursement, où est mon remboursement, reçu mon remboursement, où en est mon retour
order_status: où en est ma commande, où est ma commande, où est mon colis, numéro de suivi
policy_question: politique de retour, conditions de retour, délai de retour
common: >-
  si, ne, pas, ou, mais, un, une, du, au, à, en, pour, avec, sans, dans, sur, que, qui, vous, votre, nous, ce,
  cette, c, plus, très, comment, quand, suis, taille
