page:
  language: Langue
  preview: Ceci est un aperçu. Rien de ce que vous choisissez ici n'est envoyé.
  problem: Nous ne pouvons pas afficher cette page
  start_again: Retrouver votre commande
  continue: Continuer
  back: Retour
  pick: Choisissez…
  order_number: Numéro de commande
  return_number: Numéro de retour

  find:
    title: Retours et échanges
    text: Retournez ou échangez un article, ou annulez une commande. Vous verrez ce que vous recevrez avant de décider.
    email: Adresse e-mail de la commande
    button: Retrouver ma commande

  order:
    title: Commande {{.order}}
    requests: Vos demandes
    unshipped: Rien de cette commande n'a encore été expédié.
    cancel: Annuler toute la commande
    cancel_some: Ou n'en annuler qu'une partie
    choose: De quels articles s'agit-il ?
    too_long: Cette commande compte trop d'articles pour les afficher ici. Écrivez-nous en précisant lesquels sont concernés.
    nothing_left: Plus rien ne peut être demandé ici pour cette commande.
    taken: "Non disponible ici : cet article fait l'objet d'une autre demande ou a déjà été traité."
    last_day: Vous pouvez en demander le retour jusqu'au {{.day}}.
    units: Combien ?
    reason: Pourquoi ?
    remedy: Que souhaitez-vous ?
    variant: Quelle taille ou couleur à la place ?
    arrived: J'ai reçu le colis
    write: Autre chose ? Écrivez-nous
    write_instead: Modifiez votre choix ci-dessous, ou écrivez-nous

  guess:
    title: Est-ce bien votre demande ?
    text: Vous nous avez écrit au sujet de la commande {{.order}}. Nous avons rempli ce que nous avons compris. Vérifiez, puis complétez le reste.

  reason:
    changed_mind: Je n'en veux plus, ou il ne me va pas
    damaged: Il est abîmé ou défectueux
    wrong_item: Ce n'est pas ce que j'ai commandé
    not_received: Le colis n'est pas arrivé
    missing_item: Il manquait dans le colis

  remedy:
    refund: Un remboursement
    store_credit: Un avoir
    exchange: Une autre taille ou couleur
    replacement: Le même article à nouveau

  payout:
    money: Remboursement
    store_credit: Avoir
    goods: Nouveaux articles, sans frais

  receipt:
    total: Total
    in_place_of: À la place de {{.goods}}
    goes_back: L'argent est reversé sur votre moyen de paiement d'origine.
    converted: Ces montants sont dans la devise de la boutique. Si vous avez payé dans une autre, vous recevez l'équivalent dans celle-ci.

  term:
    discount: Votre remise
    tax: Taxes
    given_before: Réductions déjà accordées
    reduction: Différence de prix
    shipping: Frais de livraison
    duties: Droits de douane
    tip: Pourboire
    overcharge: Montant débité en trop
    cap: Au-delà du solde de votre paiement
    restocking: Frais de remise en stock
    return_fee: Frais de retour
    advance: Déjà versé
    goodwill: Geste commercial
    rounding: Arrondi
    bonus: Bonus

  review:
    title: Vérifiez votre demande
    by_person: Nous devons examiner cette demande avant de vous dire ce que vous recevrez. Nous vous écrirons.
    message: Une précision à nous donner (facultatif)
    next: La suite
    send_back: "Renvoyez ces articles pour qu'ils nous parviennent au plus tard le {{.day}} :"
    intercept: "Le colis est en route : nous allons d'abord essayer de l'arrêter."
    nothing_to_send: Vous n'avez rien à renvoyer.
    due: Selon notre politique, le paiement est dû au plus tard le {{.day}}.
    if_available: Si nous ne pouvons pas fournir les nouveaux articles, nous vous écrirons.
    checked: Nous vérifions chaque demande avant tout paiement ou envoi.
    send: Envoyer ma demande
    cancel: Oui, annuler ma commande
    change: Modifier

  sender:
    title: Obtenir une étiquette prépayée
    optional: Indiquez l'adresse d'expédition. Laissez-la vide pour affranchir le colis vous-même.
    name: Votre nom
    street: Numéro et rue
    street2: Complément (facultatif)
    postcode: Code postal
    city: Ville
    region: Région (facultatif)
    phone: Téléphone (facultatif)
    button: Demander l'étiquette

  photos:
    needed: Ajoutez une photo qui montre le problème
    optional: Photos (facultatif)
    hint: Jusqu'à {{.photos}}. Nous supprimons leurs données de localisation.

  write:
    title: Nous écrire au sujet de la commande {{.order}}
    message: Votre message
    button: Envoyer le message

  done:
    sent: Nous avons bien reçu votre message.
    confirmed: Merci. Votre demande est confirmée.
    mailed: Le lien est en route vers l'adresse e-mail de la commande.

  confirm:
    title: Cette demande vient-elle de vous ?
    button: Oui, c'est ma demande
    not_you: Sinon, écrivez-nous ci-dessous ou abandonnez la demande.

  mail:
    title: Consultez maintenant vos e-mails
    text: Ouvrez le lien que nous envoyons à l'adresse de la commande et confirmez votre demande. Vous y trouverez aussi l'étiquette, le cas échéant.
    again: Renvoyer le lien

  status:
    reload: Actualiser
    to_order: Revenir à la commande {{.order}}
    send_by: Ils doivent nous parvenir au plus tard le {{.day}}.
    label: Ouvrir l'étiquette prépayée
    label_until: Imprimez-la, collez-la sur le colis et déposez-le au plus tard le {{.day}}.
    label_by_link: Votre étiquette prépayée s'ouvre depuis le lien de notre e-mail.
    slip: Ouvrir le bon de retour
    no_printer: Pas d'imprimante ? Glissez dans le colis un papier avec le numéro de retour.
    address: À envoyer à
    no_address: Écrivez-nous et nous vous indiquerons l'adresse de retour.
    tracking: "Numéro de suivi :"
    unread: Nous lirons votre message avant toute autre démarche.
    our_message: Notre message
    asked: Votre demande concerne
    write: Nous écrire

  left_out:
    title: Non inclus
    text: Ces articles ne nous sont pas parvenus, ou nous n'avons pas pu les accepter. Écrivez-nous si cela vous semble être une erreur.

  give_up:
    title: Abandonner cette demande
    text: Votre commande reste alors inchangée, et l'étiquette éventuelle n'est plus valable.
    button: Oui, l'abandonner

  slip:
    title: Bon de retour
    how: Imprimez cette page depuis le menu du navigateur et glissez-la dans le colis.

  standing:
    checking:
      title: Un instant
      text: Nous avons votre demande. Cette page s'actualise d'elle-même.
    written:
      title: Nous avons reçu votre message
      text: Nous vous répondrons par e-mail.
    in_review:
      title: Nous avons reçu votre demande
      text: Elle n'est pas encore tranchée. Nous vous écrirons, et cette page en indique l'état.
    needs_photo:
      title: Il nous faut une photo
      text: Ajoutez ci-dessous une photo qui montre le problème.
    needs_reply:
      title: Nous avons une question
      text: Nous vous avons écrit. Répondez à notre e-mail, ou ci-dessous.
    send_back:
      title: Renvoyez vos articles
      text: Emballez-les bien, avec le bon de retour à l'intérieur.
    on_its_way:
      title: Votre colis est en route
      text: Le transporteur l'a pris en charge. Vous n'avez plus rien à faire.
    arrived:
      title: Votre colis est arrivé
      text: Nous le vérifions et vous écrirons.
    approved:
      title: Acceptée
      text: Nous nous en occupons et vous écrirons une fois que ce sera fait.
    refunded:
      title: Remboursé
      text: L'argent est parti. Il peut mettre quelques jours à vous parvenir.
    given:
      title: C'est fait
      text: Nous avons donné suite à votre demande, comme indiqué ci-dessous.
    released:
      title: Votre commande est annulée
      text: Votre paiement n'a jamais été encaissé et il est maintenant libéré.
    owed:
      title: Notre paiement n'a pas abouti
      text: Nous vous devons toujours cette somme et nous nous en occupons.
    denied:
      title: Nous n'avons pas pu accepter votre demande
      text: Notre e-mail en donne la raison. Si nous avons mal compris, écrivez-nous.
    withdrawn:
      title: Cette demande a été abandonnée
      text: Il n'y sera pas donné suite.
    closed:
      title: Cette demande est close
      text: S'il reste un point à régler, écrivez-nous.

  withdraw:
    heading: Droit de rétractation
    who: Dans l'UE, vous pouvez vous rétracter d'un achat sans donner de motif.
    link: Renoncer au contrat ici
    title: Renoncer au contrat
    text: Cela vaut pour toute la commande. Vous n'avez besoin ni de compte ni de motif.
    only_some: Seulement certains articles ? Choisissez-les ici
    name: Votre nom
    email: Adresse e-mail pour l'accusé de réception
    statement: Je soussigné(e) {{.name}} me rétracte du contrat portant sur la commande {{.order}}.
    goes_to: "Votre adresse pour notre réponse : {{.email}}"
    confirm: Confirmer la rétractation
    change: Modifier ces informations
    received: Nous avons reçu votre rétractation
    time: Reçue le {{.time}}.
    mailed: Nous envoyons aussi cet accusé de réception à {{.email}}.
    keep: "Imprimez ou enregistrez cette page : elle vaut accusé de réception."
    next: Nous vous écrirons au sujet des articles et de votre argent.

  letter:
    link:
      subject: Votre demande concernant la commande {{.order}}
      confirm: "Nous avons reçu une demande concernant la commande {{.order}}. Ouvrez ce lien et confirmez qu'elle vient de vous. Vous y verrez aussi son état et, le cas échéant, l'étiquette.\n\n{{.link}}\n\nSi ce n'était pas vous, répondez pour nous le dire."
      follow: "Ce lien indique l'état de votre demande concernant la commande {{.order}} et contient, le cas échéant, l'étiquette.\n\n{{.link}}"
    withdrawal:
      subject: Nous avons reçu votre rétractation
      text: "Le {{.time}}, nous avons reçu cette déclaration :\n\n{{.statement}}\n\nSi elle ne vient pas de vous, répondez pour nous le dire."

  refused:
    no_match: Aucune commande ne correspond à ce numéro et à cette adresse. Les deux figurent dans votre confirmation de commande.
    link_ended: Ce lien a expiré ou est incomplet. Retrouvez votre commande pour continuer.
    not_found: Cette page n'existe pas. Pour toute question sur une commande, contactez la boutique.
    only_preview: "Ce n'est qu'un aperçu : rien n'a été envoyé."
    needs_link: Pour cela, ouvrez le lien que nous avons envoyé à l'adresse de la commande.
    changed: "Ce que vous recevriez vient de changer : rien n'a été envoyé. Merci de vérifier à nouveau."
    moved_on: Votre demande a avancé et ce n'est plus possible. Écrivez-nous si besoin.
    too_many: Il y a eu trop de tentatives. Patientez quelques minutes ou écrivez-nous par e-mail.
    internal: Une erreur s'est produite de notre côté. Merci de réessayer.
    unreadable: Nous n'avons pas pu lire ce formulaire. Vérifiez-le, puis réessayez.
    photo_limits: "C'est trop volumineux : rien n'a été envoyé. Nous acceptons jusqu'à {{.photos}} photos de {{.each}} Mo chacune, et {{.all}} Mo en tout."
    not_a_photo: "« {{.file}} » n'est pas une image JPEG ou PNG : rien n'a été envoyé. Une capture d'écran convient."
    too_long: Un message peut compter au plus {{.most}} caractères.
    empty_message: Écrivez un message ou ajoutez une photo.
    not_an_address: Ce n'est pas une adresse e-mail.
    address: L'étiquette nécessite votre nom, votre rue et votre ville.
    withdrawal: Indiquez votre nom et le numéro de commande.
    nothing_chosen: Cochez au moins un article.
    no_reason: Choisissez un motif pour {{.goods}}.
    no_remedy: Choisissez ce que vous souhaitez pour {{.goods}}.
    no_variant: Indiquez la taille ou la couleur souhaitée à la place de {{.goods}}.
    taken: Certains de ces articles font l'objet d'une autre demande ou ont déjà été traités.
    denied: "Ce n'est pas possible pour {{.goods}} : {{.clause}}"
    not_offered: "Votre choix n'est pas proposé pour ce motif. Vous pouvez choisir : {{.remedies}}"
    out_of_stock: Nous n'avons pas assez de stock dans cette taille ou couleur.
    dearer: Cette taille ou couleur coûte plus cher et ne peut pas être échangée ici.
