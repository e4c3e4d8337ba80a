page:
  language: Sprache
  preview: Dies ist eine Vorschau. Ihre Auswahl wird nicht gesendet.
  problem: Diese Seite können wir nicht anzeigen
  start_again: Bestellung suchen
  continue: Weiter
  back: Zurück
  pick: Bitte wählen…
  order_number: Bestellnummer
  return_number: Rücksendenummer

  find:
    title: Rückgabe und Umtausch
    text: Senden Sie etwas zurück, tauschen Sie es um oder stornieren Sie eine Bestellung. Was Sie erhalten, sehen Sie vor dem Absenden.
    email: E-Mail-Adresse der Bestellung
    button: Bestellung suchen

  order:
    title: Bestellung {{.order}}
    requests: Ihre Anfragen
    unshipped: Von dieser Bestellung wurde noch nichts versandt.
    cancel: Ganze Bestellung stornieren
    cancel_some: Oder nur einen Teil stornieren
    choose: Um welche Artikel geht es?
    too_long: Diese Bestellung hat zu viele Artikel, um sie hier aufzulisten. Schreiben Sie uns, um welche es geht.
    nothing_left: Zu dieser Bestellung können Sie hier nichts mehr anfragen.
    taken: "Hier nicht wählbar: Der Artikel gehört zu einer anderen Anfrage oder ist bereits erledigt."
    last_day: Die Rückgabe können Sie bis zum {{.day}} anmelden.
    units: Wie viele?
    reason: Warum?
    remedy: Was möchten Sie?
    variant: Welche Größe oder Farbe stattdessen?
    arrived: Das Paket ist bei mir angekommen
    write: Etwas anderes? Schreiben Sie uns
    write_instead: Ändern Sie unten Ihre Auswahl oder schreiben Sie uns

  guess:
    title: Haben wir Sie richtig verstanden?
    text: Sie haben uns zur Bestellung {{.order}} geschrieben. Wir haben eingetragen, was wir erkennen konnten. Bitte prüfen und ergänzen Sie es.

  reason:
    changed_mind: Gefällt oder passt nicht
    damaged: Beschädigt oder defekt
    wrong_item: Falscher Artikel geliefert
    not_received: Das Paket ist nicht angekommen
    missing_item: Fehlte im Paket

  remedy:
    refund: Mein Geld zurück
    store_credit: Ein Guthaben
    exchange: Eine andere Größe oder Farbe
    replacement: Den gleichen Artikel noch einmal

  payout:
    money: Geld zurück
    store_credit: Guthaben
    goods: Neue Artikel, kostenlos

  receipt:
    total: Summe
    in_place_of: Anstelle von {{.goods}}
    goes_back: Das Geld geht an Ihr ursprüngliches Zahlungsmittel.
    converted: Die Beträge sind in der Währung des Shops angegeben. Wenn Sie in einer anderen bezahlt haben, erhalten Sie den Gegenwert in dieser.

  term:
    discount: Ihr Rabatt
    tax: Steuer
    given_before: Frühere Preisnachlässe
    reduction: Preisdifferenz
    shipping: Versandkosten
    duties: Zollgebühren
    tip: Trinkgeld
    overcharge: Zu viel abgebucht
    cap: Mehr als von Ihrer Zahlung übrig ist
    restocking: Wiedereinlagerungsgebühr
    return_fee: Rücksendegebühr
    advance: Bereits gezahlt
    goodwill: Kulanz
    rounding: Rundung
    bonus: Bonus

  review:
    title: Anfrage prüfen
    by_person: Das müssen wir uns ansehen, bevor wir Ihnen sagen können, was Sie erhalten. Wir melden uns bei Ihnen.
    message: Was sollten wir wissen? (optional)
    next: So geht es weiter
    send_back: "Senden Sie Folgendes so zurück, dass es bis zum {{.day}} bei uns ist:"
    intercept: Das Paket ist unterwegs. Wir versuchen zuerst, es anzuhalten.
    nothing_to_send: Sie müssen nichts zurücksenden.
    due: Unsere Frist für die Zahlung endet am {{.day}}.
    if_available: Falls wir die neuen Artikel nicht liefern können, schreiben wir Ihnen.
    checked: Wir prüfen jede Anfrage, bevor wir etwas zahlen oder versenden.
    send: Anfrage absenden
    cancel: Ja, Bestellung stornieren
    change: Etwas ändern

  sender:
    title: Frankiertes Versandetikett erhalten
    optional: Geben Sie Ihre Absenderadresse an. Lassen Sie sie leer, wenn Sie das Paket selbst frankieren.
    name: Ihr Name
    street: Straße und Hausnummer
    street2: Adresszusatz (optional)
    postcode: Postleitzahl
    city: Ort
    region: Bundesland (optional)
    phone: Telefon (optional)
    button: Etikett anfordern

  photos:
    needed: Fügen Sie ein Foto des Mangels hinzu
    optional: Fotos (optional)
    hint: Bis zu {{.photos}}. Standortdaten entfernen wir.

  write:
    title: Nachricht zur Bestellung {{.order}}
    message: Ihre Nachricht
    button: Nachricht senden

  done:
    sent: Ihre Nachricht ist angekommen.
    confirmed: Danke. Ihre Anfrage ist bestätigt.
    mailed: Der Link ist an die E-Mail-Adresse der Bestellung unterwegs.

  confirm:
    title: Stammt diese Anfrage von Ihnen?
    button: Ja, das ist meine Anfrage
    not_you: Falls nicht, schreiben Sie uns unten oder ziehen Sie die Anfrage zurück.

  mail:
    title: Bitte sehen Sie in Ihr Postfach
    text: Öffnen Sie den Link, den wir an die Adresse der Bestellung senden, und bestätigen Sie Ihre Anfrage. Dort finden Sie gegebenenfalls auch das Etikett.
    again: Link erneut senden

  status:
    reload: Aktualisieren
    to_order: Zurück zur Bestellung {{.order}}
    send_by: Die Artikel müssen bis zum {{.day}} bei uns sein.
    label: Versandetikett öffnen
    label_until: Ausdrucken, aufkleben und das Paket bis zum {{.day}} abgeben.
    label_by_link: Ihr Versandetikett öffnen Sie über den Link in unserer E-Mail.
    slip: Rücksendeschein öffnen
    no_printer: Kein Drucker? Legen Sie einen Zettel mit der Rücksendenummer bei.
    address: Senden an
    no_address: Schreiben Sie uns, dann nennen wir Ihnen die Rücksendeadresse.
    tracking: "Sendungsnummer:"
    unread: Wir lesen Ihre Nachricht, bevor etwas Weiteres geschieht.
    our_message: Unsere Nachricht
    asked: Ihre Anfrage betrifft
    write: Schreiben Sie uns

  left_out:
    title: Nicht enthalten
    text: Diese Artikel sind nicht angekommen, oder wir konnten sie nicht annehmen. Schreiben Sie uns, wenn das nicht stimmen kann.

  give_up:
    title: Anfrage zurückziehen
    text: Ihre Bestellung bleibt dann unverändert, und ein Etikett wird ungültig.
    button: Ja, zurückziehen

  slip:
    title: Rücksendeschein
    how: Drucken Sie diese Seite über das Browsermenü und legen Sie sie ins Paket.

  standing:
    checking:
      title: Einen Moment
      text: Ihre Anfrage ist da. Diese Seite aktualisiert sich von selbst.
    written:
      title: Wir haben Ihre Nachricht erhalten
      text: Wir antworten per E-Mail.
    in_review:
      title: Ihre Anfrage ist angekommen
      text: Sie ist noch nicht entschieden. Wir melden uns, und diese Seite zeigt den Stand.
    needs_photo:
      title: Wir brauchen ein Foto
      text: Bitte fügen Sie unten ein Foto des Mangels hinzu.
    needs_reply:
      title: Wir haben eine Frage
      text: Wir haben Ihnen geschrieben. Antworten Sie per E-Mail oder hier unten.
    send_back:
      title: Senden Sie die Artikel zurück
      text: Bitte gut verpacken und den Rücksendeschein beilegen.
    on_its_way:
      title: Ihr Paket ist unterwegs
      text: Der Paketdienst hat es übernommen. Sie müssen nichts weiter tun.
    arrived:
      title: Ihr Paket ist angekommen
      text: Wir prüfen es und melden uns bei Ihnen.
    approved:
      title: Genehmigt
      text: Wir führen das nun aus und melden uns, sobald es erledigt ist.
    refunded:
      title: Erstattet
      text: Das Geld ist angewiesen. Es kann einige Tage dauern, bis es bei Ihnen ist.
    given:
      title: Erledigt
      text: Wir haben Ihre Anfrage wie unten angegeben ausgeführt.
    released:
      title: Ihre Bestellung ist storniert
      text: Ihre Zahlung wurde nie eingezogen und ist wieder freigegeben.
    owed:
      title: Unsere Zahlung ist fehlgeschlagen
      text: Wir schulden Ihnen den Betrag weiterhin und kümmern uns darum.
    denied:
      title: Wir konnten Ihre Anfrage nicht annehmen
      text: Den Grund nennt unsere E-Mail. Falls wir etwas missverstanden haben, schreiben Sie uns.
    withdrawn:
      title: Diese Anfrage wurde zurückgezogen
      text: Sie wird nicht weiter bearbeitet.
    closed:
      title: Diese Anfrage ist geschlossen
      text: Falls noch etwas offen ist, schreiben Sie uns.

  withdraw:
    heading: Widerrufsrecht
    who: In der EU können Sie einen Kauf ohne Angabe von Gründen widerrufen.
    link: Vertrag widerrufen
    title: Vertrag widerrufen
    text: Dies gilt für die ganze Bestellung. Sie brauchen kein Konto und keinen Grund.
    only_some: Nur einzelne Artikel? Hier auswählen
    name: Ihr Name
    email: E-Mail-Adresse für die Eingangsbestätigung
    statement: Ich, {{.name}}, widerrufe den Vertrag über die Bestellung {{.order}}.
    goes_to: "Ihre Adresse für unsere Antwort: {{.email}}"
    confirm: Widerruf bestätigen
    change: Angaben ändern
    received: Ihr Widerruf ist eingegangen
    time: Eingegangen am {{.time}}.
    mailed: Diese Eingangsbestätigung senden wir auch an {{.email}}.
    keep: Bitte drucken oder speichern Sie diese Seite als Eingangsbestätigung.
    next: Wir melden uns wegen der Ware und Ihres Geldes.

  letter:
    link:
      subject: Ihre Anfrage zur Bestellung {{.order}}
      confirm: "Wir haben eine Anfrage zur Bestellung {{.order}} erhalten. Bitte öffnen Sie diesen Link und bestätigen Sie, dass sie von Ihnen stammt. Dort sehen Sie auch den Stand und gegebenenfalls das Etikett.\n\n{{.link}}\n\nFalls Sie das nicht waren, antworten Sie uns bitte."
      follow: "Unter diesem Link sehen Sie den Stand Ihrer Anfrage zur Bestellung {{.order}} und gegebenenfalls das Etikett.\n\n{{.link}}"
    withdrawal:
      subject: Ihr Widerruf ist eingegangen
      text: "Am {{.time}} ist diese Erklärung bei uns eingegangen:\n\n{{.statement}}\n\nFalls sie nicht von Ihnen stammt, antworten Sie uns bitte."

  refused:
    no_match: Wir finden keine Bestellung mit dieser Nummer und dieser E-Mail-Adresse. Beides steht in Ihrer Bestellbestätigung.
    link_ended: Dieser Link ist abgelaufen oder unvollständig. Suchen Sie Ihre Bestellung erneut.
    not_found: Diese Seite gibt es nicht. Bei Fragen zu einer Bestellung wenden Sie sich bitte an den Shop.
    only_preview: Dies ist nur eine Vorschau, daher wurde nichts gesendet.
    needs_link: Öffnen Sie dafür den Link, den wir an die E-Mail-Adresse der Bestellung gesendet haben.
    changed: Was Sie erhalten würden, hat sich eben geändert. Es wurde nichts gesendet, bitte prüfen Sie es erneut.
    moved_on: Ihre Anfrage ist schon weiter, daher geht das nicht mehr. Schreiben Sie uns, wenn Sie Hilfe brauchen.
    too_many: Es gab zu viele Versuche. Bitte warten Sie einige Minuten oder schreiben Sie uns eine E-Mail.
    internal: Bei uns ist etwas schiefgegangen. Bitte versuchen Sie es erneut.
    unreadable: Wir konnten das Formular nicht lesen. Bitte prüfen Sie es und versuchen Sie es erneut.
    photo_limits: Das ist zu groß, daher wurde nichts gesendet. Möglich sind bis zu {{.photos}} Fotos mit je {{.each}} MB, zusammen {{.all}} MB.
    not_a_photo: „{{.file}}“ ist kein JPEG- oder PNG-Bild, daher wurde nichts gesendet. Ein Screenshot davon genügt.
    too_long: Eine Nachricht darf höchstens {{.most}} Zeichen haben.
    empty_message: Schreiben Sie eine Nachricht oder fügen Sie ein Foto hinzu.
    not_an_address: Das ist keine E-Mail-Adresse.
    address: Für ein Etikett brauchen wir Name, Straße und Ort.
    withdrawal: Bitte geben Sie Ihren Namen und die Bestellnummer an.
    nothing_chosen: Wählen Sie mindestens einen Artikel.
    no_reason: Wählen Sie einen Grund für {{.goods}}.
    no_remedy: Wählen Sie, was Sie für {{.goods}} möchten.
    no_variant: Geben Sie an, welche Größe oder Farbe Sie anstelle von {{.goods}} möchten.
    taken: Einige dieser Artikel gehören zu einer anderen Anfrage oder sind bereits erledigt.
    denied: "Für {{.goods}} geht das leider nicht: {{.clause}}"
    not_offered: "Ihre Wahl ist bei diesem Grund nicht möglich. Zur Wahl steht: {{.remedies}}"
    out_of_stock: Von dieser Größe oder Farbe haben wir nicht genug auf Lager.
    dearer: Diese Größe oder Farbe kostet mehr und kann hier nicht getauscht werden.
