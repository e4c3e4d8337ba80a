# The plain reader's phrases. docs/reading.md says what each list means.
asks: stornieren, storniert, storno, stornierung, erstatten, erstattung, rückerstattung, Geld zurück
sends_back: zurückgeben, zurückschicken, zurücksenden, retournieren, retoure, rückgabe
whole: alles, ganze, gesamte, komplette, komplett
order: Bestellung, Auftrag
arrived: angekommen, kam, kamen, erhalten
keeps_rest: den Rest behalte ich, der Rest ist in Ordnung
of_the: der beiden, von den
sign_off: danke, vielen Dank, Gruß, Grüße, viele Grüße, mit freundlichen Grüßen, LG, MfG
changed_mind: >-
  versehentlich, aus Versehen, zu klein, zu groß, zu eng, passt nicht, gefällt mir nicht, anders überlegt,
  Fehlkauf
damaged: kaputt, beschädigt, defekt, zerbrochen, gerissen, funktioniert nicht
wrong_item: falsch geliefert
not_received: nie angekommen, nicht angekommen
duplicate_charge: doppelt abgebucht, doppelt belastet, zweimal abgebucht
"1": eins, eines
"2": zwei, beide
"3": drei
"4": vier
"5": fünf
"6": sechs
harmless: >-
  hallo, guten Tag, guten Morgen, sehr geehrte Damen und Herren, bitte, leider, ich, mir, mein, meine, meiner, Sie,
  es, der, die, das, den, und, um, ist, sind, an, habe, möchte, würde, gerne, gern, können, nur, Nr, bestellt,
  heute, gestern, hab, servus, guten Abend, beantragen, sofort, Bestellnr, Ware, Paket, will
may_ask: meine Erstattung, zurück, umtauschen, Umtausch, tauschen, Ersatz, Gutschein, Guthaben
refund_status: >-
  wo bleibt meine Erstattung, wo bleibt meine Rückerstattung, wo bleibt mein Geld, Status meiner Retoure,
  Status meiner Erstattung
order_status: >-
  wo bleibt meine Bestellung, wo ist meine Bestellung, wo ist mein Paket, wo bleibt mein Paket, Sendungsnummer
policy_question: Rückgabefrist, Rückgaberecht, Rückgabebedingungen
common: >-
  wenn, falls, nicht, kein, keine, oder, aber, ein, eine, einen, in, im, für, zu, von, auf, auch, noch, schon, wie,
  wann, was, wir, ihr, hat, haben, kann, war, dem, bei, nach, dass
