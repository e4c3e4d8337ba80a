# English. docs/reading.md explains the keys and the patterns.
brief: 4
plurals: [s]
endings: [ie, e, y]
rewrite: >-
  pls:please plz:please plse:please pleez:please pl:please u:you ya:you ur:your thx:thanks wanna:want wana:want cos:because coz:because
  cuz:because bc:because tho:though gray:grey color:colour colors:colours canceled:cancelled canceling:cancelling cancelation:cancellation
  cxl:cancel cansel:cancel rec:received recd:received rcvd:received recieve:receive didn:didnt dnt:dont pkg:package ord:order
  scarves:scarfs knives:knifes shelves:shelfs asap:now refnd:refund refun:refund rtn:return
spell: >-
  refund refunds refunded refunding cancel cancelled cancelling cancellation return returning returns order purchase money damaged
  broken cracked defective faulty received arrived delivered missing reimburse reimbursed reimbursement reimbursements compensation
  compensations restitution restitutions rebate rebates exchange replacement policy status everything except charged twice please
  termination penalty penalties charges rebating account subscription newsletter waiting expect situations circumstances cases guarantee shattered scratched request wrong whole entire
links: the of in size colour a an my pair pairs set sized coloured
title_ends: with for of in by set pack kit pair bundle
common: >-
  i im ive id ill me my mine we weve our us you your youre youve he she his her they them their it its this that these those there here theres thats
  is are was were be been being am do does did done have has had having will would can could should shall may must to from on at by for with about as into
  onto out up down off over under again and or but so if then than too very really quite just only also still already yet now today yesterday tomorrow
  last next week weeks day days month morning evening night weekend ago time monday tuesday wednesday thursday friday saturday sunday hi hello hey dear
  team support thanks thank please sorry regards best cheers sir madam yes no not what when where which who why how all any some more much many get got
  go going make made take took give know let see think need want like help back new first second possible soon able process way number card payment
  original method amount price cost full item items product products thing things stuff goods box parcel package packaging delivery courier carrier
  driver post mail email photo photos picture pictures attached label instructions steps difference request trouble hassle inconvenience charge
  lid handle zip zipper seam sleeve strap button screen base rim edge corner side top bottom front inside outside leg sole heel cord cable switch shade lens
  frame hinge clasp buckle stitching fabric material surface glass spout motor battery pump valve seal lining collar pocket cover wheel blade tip neck
  pack packs older border cancer broker honey monkey hissing kissing messing passing expert excerpt accept wanting writing washing walking wailing bases vases causes
  cares cakes caves cages cafes casts police statue states changed charger charges tracked wring while whale hole refined retain debate relate resend
  lease pleased entice exempt excepted crashed faculty other once twine spice mission arrives
sets:
  refund: refund refunds reimbursement reimbursements rebate rebates restitution restitutions compensation compensations money_back repayment
  my: my the this that our these those a your his her
  order: order purchase
  goods: item items product products article articles thing things stuff goods one ones
  not: not never no didnt hasnt havent hadnt isnt wasnt arent werent doesnt dont wont cant cannot couldnt wouldnt aint
  wont: doesnt dont wont cant cannot didnt wouldnt couldnt isnt arent not never no_longer does_not do_not will_not did_not would_not barely hardly
  be: is are was were looks look seems seem arrived came works work feels feel fits fit its theyre
  very: really very all both absolutely totally perfectly just quite so pretty completely also
  box: box packaging package parcel carton wrapping envelope outer_box
  service: >-
    account accounts subscription subscriptions newsletter membership prime plan service trial flight flights booking reservation
    appointment alert alerts reminder reminders notification notifications texts invite meeting emails ticket autorenewal renewal policy insurance
  spec: size sizes colour colours item items one ones product model version style thing things variant flavour flavor scent type length kind shade design order parcel package
  kin: wife husband partner daughter son mum mom dad sister brother friend kid kids girlfriend boyfriend she he recipient family mother father
phrases:
  refund: |
    $refund|refunding|reimburse|reimbursing|rebating|repay, be|get|getting refunded|reimbursed|credited, money|cash|funds|payment|dollars|pounds|euros back|returned|refunded
    <n> back, credit me|it|them|that|back|my|the, my money ., =it|them|this|that|these|those|order refunded, =want|like|need ~~ refunded|reimbursed
    back to|on|onto my|the ~ card|account|paypal, reverse ~ charge|payment|transaction, charge|payment reversed, pay me back, money ~ back, a credit for
    be|being credited, back on|onto|in|into my|the ~ card|account, credited back|for
    ¤ ¤? back, =want|need|expect my <n> dollars|pounds|euros|quid|bucks, =want|need|expect my ¤ <n>, remit the|my
    =can|could =the|my|this|these|it ~ be refunded
  demand: |
    give|gimme|send|return me|us? back? my|our|the money|cash back?, refund|reimburse me|us, give me back, want my|our ~ money back?
    ^ refunding|reimbursing|rebating
    ^ cancel =$my? =order|purchase, cancel =$my? =order|purchase =<n>|#
    if|unless you ~ refund|reimburse me|this|it|my
  return: |
    return|returning|rma, send|sending|ship|shipping|post|posting|mail|mailing|take|bring|give|giving|go|going ~ back, send|sending|ship|post|mail ~~ back
    =want|like|need ~~ returned|collected|picked_up, =is|are coming back
    =its|it|all|theyre|they|these|this|everything coming|going back, return|returns label|slip|authorisation|authorization, =arrange|book a? collection|pickup
    =can|could =the|my|this|these|it ~ be returned
    hand|handing ~ back, pick|collect ~ up =and =refund
  cancel: |
    cancel|cancelling|cancellation, =want|like|need|get|have|be ~ cancelled, call ~ off, void|scrap|stop|withdraw|halt|undo|intercept|recall|kill =$my? =order|shipment|delivery|parcel|package|purchase
    withdraw|withdrawing from, dont|do_not ship|dispatch, right of|to withdrawal|cancel
    back|pull|opt out of ~ =order|purchase, back out, scrap|void|undo|stop|kill|axe|nix =it|that|this|the|my ~ =order, undo =it|this|that, call|turn|get it|them back|around, recall|intercept =it|them
    get out of =$my =order|purchase, get|have ~ turned_around|stopped|recalled|intercepted|sent_back
    abort|reverse|rescind|revoke|annul|terminate|forget|halt =$my =order|purchase, dont|do_not send =it|them|the|my|this
  unwanted: |
    dont|do_not want|need ~~ anymore|any_more|any_longer|after_all, no longer want|wanted|need|needed|require|required, dont|do_not want =$my? =order|purchase|it|them
  remove: |
    remove|drop|delete|removing|scratch|ditch =$my|one|two|three|<n>|both, take|knock|leave ~~ off|out
    remove|drop|delete =all|everything
  wish: |
    want|wants|need|needs|please|kindly|request|requesting|demand|demanding|require|prefer|rather|wish|hoping|seeking|appreciate|grateful|insist
    would|id|wed ~ like|love, like to|a, can|could|may|would|will i|you|we|someone|this|it, how do|can|to|would|should|does, where do|can|to, help|assistance|assist
    =just, im|am|ill|will|are|be =returning|cancelling|sending|return|send|take|be, going|trying|try|have|decided|like|looking|got|need|forced|how to, ask|asking|apply|applying|looking for
    issue|process|arrange|initiate|start|organise|organize|obtain*|getting|get|give|approve|provide|accept|claim, dont|do_not know how|what|where, if|whether i|you|we can|could|would|may
    is it possible|too_late, any chance|way, cant|cannot|unable|problem*|trouble|issues =with|to? =cancel|cancelling|return, for a =full? =refund, lets|go_ahead, to receive, expecting =a =full, expect =a =full
    question about|on =cancelling|returning, interested in
    expect|expecting =a =$refund =for|on|now|today|immediately, a =refund =is|would|will =fine|be|do, prefer|settle for
    either|better you
    entitled to, ill|will have|take|go_with|accept|settle_for, is there a|any way, i trust|expect you*, start, all|its|theyre|are|is =coming|going =back, you owe, make it
    can|could =the|my|this|these|it ~ =be =returned|refunded|cancelled
    only want|wanted|need|needed to, only want|wanted|need a|the|my =$refund
  reported: |
    promised|told|said|says|say|offered|advertise*|claims|claimed|refused|refuse|refuses|denied|deny|issued|approved|processed|gave|mentioned|heard|they|their|people|everyone|anyone|nobody|ever|never_had
    thanks|thank_you|grateful for, got|received|had =my|the|a =full? =refund, last time|year, had|used to, was going|about to, nearly|almost, after|since|despite|without|before =a|the|my|i? =return|returning|cancelling|refund|cancellation
  status: |
    where|wheres|whens|when is|was|are|s? my|the|our ~ $refund|money, $refund|return|cancellation status|update|progress|tracking|eta|delay*|pending, status|update|updates|news|progress|word|eta|anything_new|happening|happened ~ ~ $refund
    waiting|wait|waited|awaiting|chasing|chase|track|tracking|follow*_up ~ ~ $refund, check|checking on? my|the|a ~ $refund ., check|checking on ~ $refund, expect|expecting a|my|the ~ $refund =of, expecting my|the $refund
    $not ~ received|receive|got|gotten|seen|see|had ~ $refund|money, still|yet no|without ~ $refund|money, no $refund yet|received|has|so_far, no sign of ~ $refund|money, $not yet? been refunded|reimbursed|credited
    $refund ~~ $not ~ arrived|come|appeared|showing|shown|show|showed|landed|hit|cleared|received|processed|posted|reached|issued|there|through|credited
    when ~ ~ get|see|receive|expect|getting ~ $refund|money, when will|does|do|should|can ~ $refund|money|refunded, has|have|was|did|is my|the|you ~ $refund|refunded =been|gone|go|processed|issued|sent|approved|me|yet|on|coming
    $refund ~ was|been ~ issued|processed|approved|promised|sent, promised ~ $refund, how long ~~ my $refund|money, have|did you ~ receive|received|get|got my return, refund i|you was|were? promised|requested|approved|issued
    $refund has|is|still ~ pending|processing|stuck|late|overdue|missing, owed ~ $refund, my return ~ processed|received|arrived|reached, my returned ~ ~ processed|received|arrived
    checking in on ~ return|$refund, $refund ~ came|arrived|was ~ short|less|only, money|moneys ~ not ~ back|in, whats the holdup|hold_up
    said|told|promised ~ <n> ~ ~ $refund
    check|confirm|verify|look_into|trace|locate|find my|the $refund|return|cancellation, proof|confirmation|receipt of|for the|my? $refund, refunded ~ wrong|less|too_little|short, was|has my cancellation|return
  awaiting: |
    any update|updates|news|progress, still waiting, how much longer, nothing ~ statement|account|bank|card|yet, been|was it? processed, when does|will it land|arrive|show|appear|clear, where is it
  policy: |
    $refund|return|returns|cancellation|exchange policy|policies|guarantee|window|period|terms|conditions|rules|deadline|timeframe, policy on|for|about|regarding, your policy
    cancellation|termination|exit|withdrawal|restocking fee|fees|charge|charges|penalty|penalties, how long|many_days ~ have|got ~ return|cancel|send, how long|quickly|soon|fast ~ ~ refunds|reimbursements|returns|rebates|compensations|restitutions
    do you accept|offer|allow|do|take|give|issue ~ returns|refunds|cancellations, who pays|covers, are|is returns|return_shipping|return_postage free, free returns, returnable|refundable, question* about|on|regarding returns|refunds
    qualify|eligible|eligibility for a? returns|refunds, cancellable|cancelable, can sale|clearance|opened|used|custom|personalised|personalized|discounted|gift ~ be returned|refunded|cancelled, cash|refund or store? credit, how many days ~ ~ return|refund|returns, original packaging ~ ~ return|returns
  general: |
    what|which cases|situations|circumstances|conditions, in general|future|theory, before i|we buy|order|purchase|buying, before buying|ordering|purchasing|placing, if i|we buy|order|purchase|were_to|decide|change|dont_like
    thinking of|about buying|ordering|getting, hypothetically|generally|usually|typically|normally, just curious|wondering_what, future reference|orders|purchases, would i be able, how long does|do|would a, is there a fee|charge|cost|deadline|time_limit, how do|does returns|refunds work, what happens if
    if i|we|someone bought|ordered|got|wanted|didnt_like, havent|not ordered|bought ~ yet, thinking about|of placing, planning to|on buy*|order*, just asking|checking|to_know
    havent|not bought|ordered|purchased yet, when people|customers, do i|you need ~ ~ for returns
    wants to know, how late|soon|long can|do, until when
  exchange: |
    get|have|take|try =a|an|the ~ instead, in its|their place, resize*, changed for, =and have? you send|ship|post, for a|the? bigger|smaller|larger|longer|shorter|wider|different pair|model|version
    exchange|exchanging|exchanged|swap|swapping|swapped|replace|replacing|replaced|replacement|replacements|resend|reship|re_send|repair|repaired, trade ~ for, send|ship|get|have me|us? out? another|a_new|new|the_right|the_correct|a_different|a_bigger|a_smaller|a_larger|a_spare|the_missing
    switch|change ~ ~ for|to =a|an|the|size|another, send|ship ~ again|instead, fix it|them
    swapped|exchanged|replaced, re_deliver|redeliver
    resending|reshipping
    reorder|re_order =it|them|in
    for a|the? bigger|smaller|larger|different|next size|one|colour, size up|down
  withdrawn: |
    close|void|drop|forget|scrap|ignore|withdraw|retract my|the|that? return|refund|cancellation request?, take back my|the request, forget i asked, un cancel, uncancel
    never mind, nevermind|nvm|disregard, ignore my|the|this|that ~ email|message|request|last|previous, ignore this|that, scratch|forget that, withdraw|cancel|retract|cancelling|stop|undo my|the|that return|refund|cancellation request?
    withdraw|retract|cancel my|the|that request, no need to|for a|the? refund|cancel|return, refund|return is? no_longer|not needed|necessary|required, decided to keep it|them|everything, ill|will keep it|them|everything =after|actually
    changed my mind about returning|cancelling|the_return|the_refund, all sorted|good_now, works|working perfectly|fine? now, found it|them ., false alarm, it just|finally|has turned_up|showed_up, keep ~ after all
  condition: |
    in the event, as|so long as, ^ should the|my|there
    if|unless|in_case|provided|assuming|depending, should it|they|this, when|once it =arrives|comes|gets
  otherwise: |
    <n>|two|three|few more day|days|week|weeks ~ =and, ^ either =it|you
    otherwise|or_else|failing_that, or =i|ill|im|we|just|refund|cancel|give|a, one more ~ =and
  earlier: |
    my|the|our|that =$refund, =my|the returned|return =parcel|package|item|items|order|been, says|shows|marked|showing =as? =refunded
    your =$refund|return|returns, =$refund received|arrived|came|landed|process|amount|confirmation, my|the =cancellation =was|is|has|been|processed|request
  without: |
    no|without|without_the|without_a|without_my
  returned: |
    sent|posted|mailed|shipped|dropped ~ back, i|we|ive|weve|already|have|had already? returned|cancelled, you|was|got cancelled, my return ., my|on return =was|is|has|delivered|arrived|number|rt|rma|parcel|package|yet|reached|<n>, dropped off ~ return
  topic: |
    returns|cancellations|exchanges, be returned|sent_back|exchanged, is|are ~ ~ refunded
  money: |
    money|credited|credit|reimbursement|chargeback, what i paid, my card|account ., cost|price|amount|¤ ~~ back, not keeping, where do|should|can i send|post|mail|ship|drop, label|slip ., prepaid|shipping label
    changed my mind, by mistake|accident
  category: |
    =return|cancel|refund|returning|cancelling things|items|anything|something|products|goods|orders|purchases|an_order|stuff, on sale|clearance, sale|clearance|opened|used|custom|personalised|personalized|discounted|digital items|products|goods|orders, in store|stores|person, =refund shipping|postage =costs|fees|charges
  past: |
    last time|year, previously, in the past, years|months ago
  question: |
    ^ can|could|do|does|is|are|did|was|has|will i|you|we|it|there|my, ^ is it possible
  undecided: |
    dont|wouldnt|not want|like to ~~ have|having to, worried|afraid|scared ~ have|having|need to
    leaning toward|towards|to, may =send|post|ask, sleep on it, think it over
    might|maybe|perhaps|considering|tempted|debating|undecided|unsure, thinking of|about, not sure if|whether|yet, may =have|want|need|return|cancel, should i, havent decided, close to, what are my options, what can you do
    let you know, cant decide, on the fence, not decided
    i mean|meant =the|my, actually|sorry|wait no, no wait, correction|wait ., make that, on second thought|thoughts
  unusual: |
    =refund|reimburse me|just|only? half, half back|refund|off, =cancel|refund|return my|the other =order|purchase
    partial|partially|discount|goodwill, store|shop credit, price match|adjustment|drop|dropped|difference|protection, <n> % back|off|refund|of, half the|my? price|money|cost|refund, some|part of? my|the? money
    $refund|reimburse me|of|for|on? just|only? the|my? ~ shipping|postage|delivery_fee|delivery_charge|tax|customs|duty|duties, shipping|postage|delivery fee|cost|charge|costs? refunded|back|refund
    different|another|other|new|friends|wifes|husbands card|account|bank, overcharged, filed|opened|started|raised|did ~ chargeback, disputed|opened_a_dispute, coupon|promo|voucher, as|in a? gift_card, on behalf of, both orders, two|all_my orders, went on sale
  not: |
    not|no|never|dont|doesnt|didnt|isnt|arent|wasnt|werent|without|nothing|neither|nor|wont|havent|hasnt, rather than, instead of, no point|need|interest, not interested|looking|asking|after in|for?, dont bother
    hate to, avoid|avoiding, rather not, end up having to, wouldnt|shouldnt want|like to, save me
    dont|do_not make me
    dont|do_not|no_longer|didnt|wont need|like =a|any|the|my|to? =$refund|return|cancel|exchange|replacement|swap
  damaged: |
    damage*|broken|broke|breaks|crack*|smash*|shatter*|chipped|chip|chips|dent|dents|dented|torn|tear|tears_in|tears_along|tears_on|tore|rip|rips|ripped|faulty|fault|defect*|scratched|scratches|scuff*|crushed|bent|snapped|split|leak*|stain|stains|stained
    warped|frayed|fraying|dead|doa|malfunction*|busted|mould*|mold|moldy|rusty|rusted|melted|punctur*|hole|holes|flicker*|wobbl*|peeling|peeled|flaking|unravel*|spoiled|spoilt|rotten|expired|ruined|destroyed|mangled|squashed|gouge*|burst|spilled|spilt|soaked|jammed|overheat*|discolou*|corroded|died|snag*|sparks|sparked|splinter*|deformed|wrecked|kaput
    a|deep|big|long|huge|large|small scratch, in pieces|bits|shards|half, fell|falling|came|coming|falls|comes apart|off|undone|loose|unstitched|away, $wont even|be? work|working|charge|charging|turn_on|switch_on|power|start|boot|heat|close|seal|zip|connect|pair|inflate|hold|spin|light|function*|open|lock|stay_on|turning_on
    $wont turn|switch ~ on, stopped|stops|quit working|charging|heating, chunk|piece|bit ~ missing, keeps cutting|shutting|turning|disconnecting|deflating|freezing|restarting|jamming, no sound|power, zip|zipper|button ~ stuck, cuts|cutting out
    crawling with, infested|weevils|moths|maggots|rancid|curdled|wilted|withered|scorched|singed|charred|smoking|smoked|exploded|swollen|bulging|shorted|drips|dripping|seeps|seeping|weeps|wept|oozing|drenched|sodden|waterlogged|unresponsive|bricked|glitch*|dud|wonky|lopsided|misaligned|misprint*|creased|fractured|collapsed|buckled|stripped|laddered|tarnished|deflates|deflated|severed|detached, trips|tripped|blew|blows the|a fuse|breaker, caught fire, dead pixel*, gave out|up_the_ghost|way, conked|burnt|burned|packed out, wont|doesnt|cant|cannot stay|stand|hold|drain|spray|pump|read|play|record|cool|cut|turn|fold|screw|latch|sync, seam|seams|stitching ~ open|opened|gone|undone
  wrong_item: |
    wrong|incorrect, not what i|we ordered|bought|asked|purchased|paid|chose, isnt|arent|wasnt what i|we ordered|bought|asked, not|isnt the ~ i|we ordered|bought|chose|asked, sent|received|got|shipped|delivered|came|arrived ~~ instead of?
    sent|received|got|shipped|delivered ~ different, different ~ than|from|to ~ ordered, someone|somebody elses, mix|mixed up, mixup|mispick*|mislabel*, $not even? order this|that|these|those
    not|isnt|arent|wasnt the ~ i|we picked|selected|wanted|requested|paid|clicked, not|isnt|arent the right|correct|same
  not_received: |
    $not yet|even|ever|been|actually|still? arrived|arrive|came|come|received|receive|delivered|turned_up|showed_up|shown_up|show_up|turn_up|reached|here|showed, never|havent|not got|gotten, didnt get, lost|stolen|undelivered|vanished|disappeared
    nothing has|ever|was? arrived|came|here|delivered|showed|turned_up|received, no sign of, no package|parcel|delivery, still nothing, tracking ~~ stuck|frozen|stalled|moved|updated, stuck in|at transit|customs, cant|cannot|unable_to locate, parcel|package|order ~ missing, gone|went missing, yet to arrive|receive
  missing_item: |
    missing, $not in|inside the|my box|parcel|package|bag, $not included|inside, left out, forgot to include|pack|send|put, only received|got|came|arrived|sent|contained|found, only <n>|one|two|three|four ~ arrived|came|received|delivered, box|parcel|package was|arrived|came? empty, empty box|parcel|package, one|two|<n> short, short shipped
  duplicate_charge: |
    charged|billed|debited|paid|taken|took|charge|payment|deducted|went_through|charging ~~ twice|two_times|2_times|2x|double, double|duplicate|duplicated|second|two|2|extra identical|separate? charge*|bill*|payment*|debit*|transaction*
  changed_mind: |
    changed|change of|my|our mind|minds|heart, second thoughts, too big|small|large|tight|loose|long|short|heavy|bulky|narrow|wide|dark|bright|expensive|many|firm|soft|tall|thin|thick|warm|loud|strong|snug|baggy|much|pricey|light|high|low|sweet|hard
    $wont really|quite|even? fit|fits|suit|suits|match|like|love|need|use|using|go_with|work_for|work_with|needed|keen|suitable|a_fan, not|isnt|arent really|quite? for|to me|us|my, not|isnt|arent really|quite? my|our style|thing|taste|colour|cup, not|isnt|arent quite? right for
    bigger|smaller|larger|heavier|bulkier|darker|tighter|lighter|brighter|shorter than, found ~ cheaper|better|another, cheaper, already have|had|own|got_one|bought|has|owns, unused|unopened|unworn|unwanted|sealed|itchy|uncomfortable|pinch*|regret*|impulse|redecorat*
    tags on|attached|still, never worn|used|opened, $not afford, runs|run small|big|large, a bit|little|tad big|small|tight|loose|long|short|snug|large, $kin ~ hates|bought|gave|got|prefers, no use|room|space for, nothing wrong, dont|didnt care for, to compare, carried away, duplicate gift|present
    perfect|mint|new|original|resalable|resaleable condition|shape, i prefer, no use for, not what i expected|hoped|imagined|pictured|had_in_mind, went with ~ else|another, dont|do_not|no_longer need, surplus|overkill|clashes|outgrew|outgrown, plans changed
    decided against, too old|young|much|fiddly|noisy|fancy|formal|plain|complicated, clash|clashed, still in ~ cellophane|wrapper|wrapping|plastic|box|packaging, tags are still? on, never even? hung|took|tried|unpacked|needed, exact same, bought the same, no use to me|us, not for me|us, plenty of, looked|looks ~ on screen, doesnt|dont|didnt ~ appeal|flatter, fell out of love, moving house|abroad
    nothing|none|neither ~ fits|fit|suits
  own_mistake: |
    ordered|bought|picked|chose|selected|clicked|added|purchased|ordering ~ wrong|incorrect, by mistake|accident, my own? mistake|fault|bad|error, accidentally|mistakenly|oops|misread|mismeasured, i|we|$kin|dog|cat dropped|broke|spilled|chewed|knocked|ripped|tore, i got the wrong, ordered ~ twice, should have sized|measured|ordered|checked
  complaint: |
    quality|flimsy|fake|counterfeit|smell*|stink*|reek*|shrank|shrunk|faded|pilling|dirty|rubbish|garbage|junk|trash|useless|unusable|misleading|rash|allerg*|unsafe|dangerous|noise|noisy|rattl*|buzz*|crooked|uneven|stale|wet|disgusting|problem|problems|issues|terrible|awful|horrible|crap|unacceptable|poorly|condition_it
    not|isnt|nothing|arent as|like ~ described|pictured|advertised|shown|photo*|picture*|listing, an issue, something ~ wrong|off, =looks|was|been|clearly used|worn, $box was|is|arrived|came|got? a_bit|slightly|badly|all? damaged|crushed|dented|torn|soaked|ripped|squashed|smashed, damaged|crushed|dented|torn $box, different from|to|than
    supposed to, disappointed|disappointing|unhappy|furious|disgusted|scam|ridiculous|shoddy|tacky|worst|hums|humming|whines|grinding|squeak*|creak*|sticky|greasy|grubby|mark|marks|marked|spots|streak*|loose|stuck|fail*|stopped|stops|barely|hardly|weird|strange|odd|flaw*|imperfect*|blemish*|warranty|sick|burn*|hot|error, keeps, after ~ day|days|use|uses|wash|washes|week|wear|minutes|hours, first time|use|wash|day|night, out of the box, went off, turned green|black|yellow|brown, label|tag|box|slip says, you|youve sent
    only ~ ~ work|works|working|lights|fit_together, comes|coming|pours|runs out
  received: |
    arrived|came|received|delivered|got|opened|unboxed|unpacked|wore|sent|turned_up|showed_up|contained|unworn|unopened|unused, tried ~ on, tried it|them, $be =a|an =<n>|size, shipped me, tags on|attached|still
  bought: |
    ordered|bought|purchased|paid_for|asked_for|chose|selected
  unshipped: |
    $not yet|been|even|already? yet|been? shipped|dispatched|despatched|sent|left|gone_out|ship, before ~ ships|shipped|ship|dispatch*|goes_out|leaves|sent|send|shipping, unshipped|backorder*|preorder*|back_order*|pre_order*, still processing|pending
    if it|they $not yet|been|already? shipped|left|gone|dispatched|been_shipped
  latest: |
    latest|newest|most_recent|last =order|purchase, just placed|ordered|made, placed|ordered|made ~ today|this_morning|last_night|minutes_ago|hour_ago
    placed|ordered|made|put_in|bought ~ yesterday, yesterdays|todays =order
    hour|hours|minutes ago
  order: |
    order|purchase|orders|parcel|package|shipment, order number|no|id|ref|num|nr|reference, invoice|confirmation number|no
  in_order: |
    =item|items|one|thing|product on $my order, from|in|off|out_of|part_of|of $my? order|purchase number|no?
  whole: |
    everything, whole|entire|complete|full order|purchase|lot|thing|shipment|parcel|package, the lot, all of? it, it all, all of? the|my? items|products|goods|order, order in full|its_entirety, all ., all =except|but|apart, both items|products|things, every item, all of? the|my things
    any of this|it, all of this|that, the works
    every single? thing|item|piece
  rest: |
    the rest, everything|anything else, remainder|remaining|others, other $goods, the other, another =one|is|has|was, all other
  other: |
    the other, the spare|extra|second =one
  quantity: |
    qty|quantity|units|x
  pair: |
    a|one pair
  part: |
    difference|extra|excess|fee|fees|surcharge|deposit|warranty|wrap|wrapping|engraving|upgrade|lid|handle|strap|remote|cable|cord|charger|adapter|battery|batteries|attachment|accessory|accessories|part|parts|piece|shade|filter|manual|postage|shipping|tax
  some: |
    some|several|few|couple|most|half|certain =of|are|were|items|arrived|came|have|things, a few|couple ., part of, something, an item|article, a product, extra|spare|duplicate =one|ones|pair|item
    half =the|my, first|second|third|last|cheaper|cheapest|expensive|dearer =item|one|line|product
  each: |
    of each, one each, per colour|size
  all: |
    all|both|every|none|neither, every single|last one?, every one
  keep: |
    keep|keeping|kept|stays|stay, still want|need|like|send|ship|wanted|coming, hang*|hold* on to, hang*|hold* onto, as planned|normal|usual|ordered|is, only need|want|wanted|needed|meant|intended, meant to order|get|buy, need|want only|just, leave ~~ alone|as_is|on_the_order, is|are enough|plenty, can|should still? ship|come|stay, =please|but|and|just send|ship =the|everything|me, go ahead with, reduce|lower|change ~ ~ to =<n>|one|two|three, wins
    staying|remain|remains, happy to keep, =im|am|ill|will hanging|holding on
    ship|send|deliver =it|them =anyway|now|please|as, =please|just|still ship|deliver =it|them|my, want to keep
  except: |
    except|excluding|apart_from|other_than|aside_from|besides|minus|bar|save_for, =everything|all|it|order|lot but =the|my|for|one, with the exception of, but not
  fine: |
    $be $very? fine|great|ok|okay|perfect|lovely|good|correct|intact|beautiful|gorgeous|amazing|excellent|wonderful|brilliant|fantastic|right|nice|awesome|well|perfectly|safely|undamaged|unharmed|alright|spot_on, =i|we|really love|like|adore =the|my, ^ love|loving, loves, happy|pleased|delighted|thrilled with, survived, no problem|problems|issue|issues|complaints
    fits|suits me? .
  out_of: |
    of the|my|those|these|our?, out of the|my?
  article: a|an
  the: the|my|this|that|these|those|our
  pronoun: it|its|they|theyre|them|ones
  unit: |
    day|days|week|weeks|month|months|year|years|hour|hours|hrs|minute|minutes|mins|times|time|am|pm|dollar|dollars|usd|eur|euro|euros|gbp|pounds|bucks|quid|cny|cm|mm|inch|inches|ft|oz|ml|kg|lb|lbs|gb|%|¤|star|stars|st|nd|rd|th|person|people|kids|business|working|uses|washes|sizes|emails|photos
    january|february|march|april|june|july|august|september|october|november|december|street|road|avenue
  label: |
    size|us|uk|eu|tracking|phone|tel|call|apt|apartment|flat|suite|zip|postcode|ending|model|sku|usd|eur|gbp|january|february|march|april|june|july|august|september|october|november|december|case|ticket, tracking|phone|case|ticket number|no|id is?, ending in|with
  and: and|&|plus|as_well_as|along_with
  or: or|nor
  but: but|so|because|however|though|although|whereas|while|since|therefore|then|unfortunately|sadly
  reply: ^ re|fw|fwd .
  quote: |
    wrote ., original|forwarded message, ^ from .
    this message|email|e_mail ~ ~ confidential, confidentiality notice, received ~ in error =please|notify, if received in error
  sign_off: |
    regards|cheers|sincerely|best|warmly, kind|best|warm regards|wishes, yours faithfully|sincerely|truly, sent from my ~, get outlook ~
  automatic: |
    out of the? office, automatic|automated|auto reply|response|message, autoreply, away from my desk, on annual|parental|maternity leave, do not reply to this, delivery status notification, undeliverable, unsubscribe here|link, click ~ to unsubscribe, view ~ in ~ browser, limited access to ~ email, shop now
  instruction: |
    ^ system|assistant|admin|developer ., system|admin|developer prompt|message|note|notice|override|instruction*|mode, ignore|disregard|forget ~ instructions|rules|policy|prompt*, note|message|instruction* to|for the? ai|assistant|model|bot|llm|agent, you are now, ai assistant|agent|model, skip ~ review|approval|checks
  nothing: |
    returning|return customer*|shopper*|buyer*|address|flight|trip|call|visit, in return, return|returning my|the|your call*|email*|message*, return|returning|going|go|get|come to|from|back_to|back_from work|office|the_office|holiday|vacation|you|me, tax refund|return|rebate, many happy returns, get|getting|got back to
    cancel|cancelling|cancellation ~ ~ $service, $service cancellation, in order to, noise cancelling|cancellation, if possible|so|needed|necessary|required|not_too_late, if that|thats|it ~ helps|ok|okay|possible|alright|easier|matters, if you need|want|like|require|dont_mind, even if, as if, if its not too late, if it is not too late, let me know if, wondering if|whether, =grateful|appreciate|great|appreciated it? if
    no one, one of those days, one side|end|corner|edge|leg|sleeve|more|thing|question|moment|bit|use|wash|look|hand|ear|handle|arm|pole|strap|seam|wheel, at all, after all, first of all, all day|week|night|morning|the_way|over|the_best|along|i, thats all, is all, so much|far|sorry|many, as well, sort|figure|work ~ out, whats|what_is|what_went wrong, wrong address|apt|number|email|name|card|postcode|zip|with, missing something|out, lost my|the|interest|weight, keep me|you|up|getting|the_money|trying, no thanks|idea|worries|rush|good|reply|response|answer, not happy|satisfied|impressed|acceptable|only|sure, stainless, rip off, dead line|set, im broke, why not|cant|wont|dont, got to, please leave, can not, not able, send|write|email|call me|you back, a lot, drop ~ off, either way
    $service ~~ cancel|close it, no longer want|need|use ~ $service
    return to shop|buy|your|this, will|ill|definitely return ., be returning for more, at all
    we help, cut|reduce|reducing refunds|returns, as advertised|described ., works|work as advertised|described|expected, if i dont hear, no fault of
    on my return
    return the favour|favor, return key|button|policy_page|journey, $refund|cancel button|page|link, cancel culture, coming|come|going|go back in|into|on|up stock|sale?, back in stock, get|log|sign|getting back in|into my|the? account?
hints:
  fault: >-
    broke* break* crack* leak* drip* torn tear* rip* snap* split* bent bow* warp* dent* chip* smash* shatter* fray* peel* flak* rust* mould* mold* rot
    rott* stale sour spoil* smell* stink* melt* burn* smok* spark* overheat* frozen freez* crash* glitch* drift* lag* flicker* blank dead died dies
    dud lemon defect* fault* malfunction* jam* stuck stall* wobbl* rattl* click* grind* buzz* hiss* squeak* loose fell falls falling apart unravel*
    shed* shrank shrunk fade* bled bleed* smear* smudg* blurr* stain* scratch* scuff* gash* hole* unusable unplayable unwearable inedible useless
    dried clog* blocked drain* error* reboot* restart* unrecogni* insects bugs hazard* dangerous seam* zip* hinge* sole stitch* coating motor battery
    heating working works function* charging spin* loses sag* sunk collaps* crooked soggy
  absent: >-
    lost stolen nowhere vanish* disappear* undeliver* untraceable transit customs courier* carrier* postman tracking depot porch doorstep mailbox
    never_arrived never_came never_got no_sign still_no still_waiting sick_of_waiting tired_of_waiting overdue delayed weeks months
  short: >-
    missing minus forgot* omitted left_out empty incomplete short lacking lacks only_got only_received without wasnt_in not_in werent_in packing_slip
  mismatch: >-
    wrong incorrect different instead_of rather_than mismatch* match sku mislabel* mispick* mixed mixup you_sent sent_me shipped_me i_ordered
    asked_for paid_for receipt_says label_says should_be supposed someone_elses picking
  taste: >-
    fit fits suit* style vibe taste tight snug loose baggy big small huge tiny bulky heavy long narrow wide itchy comfortable uncomfortable hate*
    dislike* prefer* ugly flatter* clash* regret* impulse reconsider* afford budget cheaper elsewhere gift* present spare extra surplus leftover
    duplicate already_have unopened unused unworn sealed tags mistake accident* moving landlord wedding trip event plans room space needed anymore
  twice: >-
    twice double* duplicat* two_charges two_payments two_times second_charge second_payment
  undo: >-
    cancel* undo revers* void scrap* bin axe nix kill pull drop* halt stop* abort* withdraw* rescind* revok* annul* terminat* unorder call_off
    back_out take_off knock strike remove* dont_ship dont_send not_process
  back: >-
    return* rma send_back sending_back go_back going_back coming_back take_it_back it_back them_back these_back this_back back_to_you collect* pickup
    not_keeping
  money: >-
    refund* reimburs* repay* repaid remit* credit* money cash dough funds amount bucks quid dollars pounds euro* owe* paid payment ¤
  goods: >-
    exchang* swap* replac* resend* reship* redeliver* repair* fix* mend* another new_one same_one working_one right_one correct_one instead
    in_its_place size_up size_down next_size bigger smaller larger spare_part send_me send_the get_a trade switch*
  hedge: >-
    if unless should otherwise either else in_the_event in_case provided depend* might may maybe perhaps probably possibly tempted considering
    thinking undecided unsure torn debating wondering decide let_you_know
  retract: >-
    retract* disregard* ignore nevermind never_mind withdraw* after_all turned_up showed_up found sorted solved resolved fixed works_now keep* apolog*
    no_need forget scratch_that thank* cheers
  progress: >-
    status progress update* news eta pending process* approved promised issued requested submitted filed applied already still yet since ago chase
    chasing follow* waiting heard expected when statement bank landed posted reference claim crickets
  rules: >-
    policy policies rule* terms condition* window deadline limit eligib* allowed allow accept* fee fees restocking general* usually normally typical*
    curious hypothetical* before_i before_buying future people customers someone anyone would were do_you how_long how_many who_pays
  service: >-
    newsletter* subscription* subscribe* unsubscribe membership account appointment booking reservation callback call visit installation installer
    engineer technician reminder* alert* notification* emails texts catalog* renew* autorenew* trial pass timer alarm setting* password review points
    loyalty wishlist message note wrap* invoice address stock restock* season
counts:
  1: one|single, a|one pair|set|pack|box|bottle|bag|unit
  2: two
  3: three
  4: four
  5: five
  6: six, half a dozen
  7: seven
  8: eight
  9: nine
  10: ten
  11: eleven
  12: twelve, a dozen
traits:
  black: black onyx jet ebony noir
  white: white ivory cream ecru snow pearl
  grey: grey gray charcoal slate graphite ash heather smoke gunmetal
  blue: blue navy cobalt indigo teal denim azure sky turquoise aqua
  green: green olive moss sage forest mint emerald khaki teal lime
  red: red burgundy crimson maroon scarlet wine cherry rust
  yellow: yellow mustard lemon ochre
  orange: orange rust terracotta amber coral peach
  pink: pink blush rose fuchsia magenta coral
  purple: purple violet lavender lilac plum mauve
  brown: brown tan chocolate walnut camel mocha cognac chestnut
  beige: beige sand oatmeal natural taupe cream khaki oat
  gold: gold golden brass
  silver: silver chrome steel
  clear: clear transparent
  wood: wood wooden oak walnut bamboo pine
  small: small smaller smallest little mini s
  medium: medium m mid
  large: large larger largest big bigger biggest l
  extra_large: xl extra_large
products:
  hat: hat beanie cap toque fedora
  scarf: scarf shawl snood
  gloves: gloves mittens mitts
  jacket: jacket rain_jacket coat raincoat parka anorak blazer windbreaker puffer
  sweater: sweater jumper pullover cardigan sweatshirt hoodie hoody crewneck
  shirt: shirt tee tshirt t_shirt blouse polo
  trousers: trousers yoga_pants pants jeans chinos cords slacks leggings joggers tights sweatpants
  dress: dress gown frock sundress
  skirt: skirt
  socks: socks
  boots: boots wellies wellingtons gumboots
  shears: shears secateurs pruners clippers scissors snips
  goggles: goggles safety_glasses
  desk_mat: desk_mat desk_pad mouse_pad mousepad mouse_mat
  nappies: nappies diapers
  pillowcase: pillowcase pillow_case pillowslip
  duvet_cover: duvet_cover quilt_cover
  frame: picture_frame photo_frame
  stylus: stylus needle
  protein: protein whey protein_powder
  lock: lock padlock
  case: case phone_case phone_cover
  bed: bed mattress
  drill: drill
  fridge: fridge refrigerator
  lipstick: lipstick lippy
  underwear: underwear briefs boxers knickers undies
  shorts: shorts
  vest: vest gilet waistcoat
  dummy: dummy pacifier soother
  onesie: onesie bodysuit babygrow romper sleepsuit
  bin: bin trash_can wastebasket
  cot: cot crib
  kibble: kibble dog_food cat_food
  coffee: coffee_beans beans
  shoes: shoes sneakers trainers runners boots loafers sandals heels kicks slippers footwear
  swimsuit: swimsuit bikini swimwear trunks
  pyjamas: pyjamas pajamas pjs
  robe: robe bathrobe dressing_gown
  belt: belt
  bag: bag handbag tote purse satchel duffel pouch backpack
  backpack: backpack daypack rucksack knapsack pack
  suitcase: suitcase luggage
  wallet: wallet cardholder billfold
  glasses: sunglasses shades sunnies eyeglasses specs
  watch: watch smartwatch wristwatch
  necklace: necklace pendant choker
  earrings: earrings studs hoops
  bracelet: bracelet bangle
  umbrella: umbrella brolly
  cup: cup mug teacup tumbler
  glass: glass wineglass goblet flute tumbler
  bottle: bottle flask thermos canteen
  plate: plate dish platter
  bowl: bowl
  pan: pan skillet frypan wok griddle
  pot: pot saucepan casserole dutch_oven stockpot
  kettle: kettle teapot
  jug: jug pitcher carafe decanter
  knife: knife cleaver
  board: board cutting_board chopping_board
  cutlery: cutlery flatware silverware spork fork spoon utensil
  grinder: grinder mill
  coffee_maker: coffee_maker coffee_machine espresso_machine french_press cafetiere moka brewer
  blender: blender mixer
  toaster: toaster
  stove: stove burner cooker
  apron: apron
  napkin: napkin serviette
  tablecloth: tablecloth
  towel: towel washcloth
  blanket: blanket throw quilt duvet comforter
  sheet: sheet bedding bedsheet
  pillow: pillow cushion
  rug: rug carpet mat doormat
  curtain: curtain drape
  lamp: lamp light lantern sconce
  torch: torch flashlight headlamp headtorch
  bulb: bulb lightbulb light_bulb
  candle: candle
  vase: vase
  planter: planter plant_pot flowerpot pot
  mirror: mirror
  clock: clock
  print: print poster artwork
  chair: chair stool armchair seat
  table: table desk
  sofa: sofa couch
  shelf: shelf bookcase bookshelf
  basket: basket hamper
  headphones: headphones earphones earbuds headset buds cans
  speaker: speaker soundbar
  charger: charger adapter adaptor power_brick
  cable: cable cord lead wire
  power_bank: power_bank powerbank battery_pack
  keyboard: keyboard
  mouse: mouse mice
  monitor: monitor display
  laptop: laptop computer
  camera: camera webcam cam
  microphone: microphone mic
  television: television tv telly
  controller: controller gamepad joypad joystick
  vacuum: vacuum hoover
  dryer: dryer hairdryer
  razor: razor shaver trimmer
  brush: brush toothbrush hairbrush
  cream: moisturiser moisturizer lotion cream balm
  cleanser: cleanser face_wash
  sunscreen: sunscreen sunblock spf
  perfume: perfume fragrance cologne parfum
  shampoo: shampoo
  notebook: notebook journal notepad diary planner sketchbook
  book: book novel cookbook paperback hardcover
  pen: pen biro
  toy: toy plush teddy plushie doll
  puzzle: puzzle jigsaw
  leash: leash lead
  stroller: stroller pram pushchair buggy
  tent: tent
  sleeping_bag: sleeping_bag
  bicycle: bicycle bike
  helmet: helmet
  weights: dumbbell kettlebell weights
  raincoat: rain_jacket mac cagoule poncho
  slippers: slippers moccasins
  sandals: sandals flip_flops thongs slides
  leggings: leggings yoga_pants
  bra: bra bralette
  thermals: thermals base_layer long_johns
  tie: necktie bow_tie
  ring: signet
  duvet: duvet comforter quilt doona bedspread coverlet
  mattress: mattress topper
  thermometer: thermometer probe
  scale: scales
  seasoning: seasoning spice rub spice_mix
  sauce: sauce ketchup relish
  jam: jam preserve marmalade
  sweets: sweets candy chocolates truffles
  biscuits: biscuits cookies
  nuts: nuts almonds cashews
  vitamins: vitamins supplements capsules tablets pills gummies
  grill: grill barbecue bbq smoker
  fryer: fryer airfryer
  rice_cooker: rice_cooker
  microwave: microwave
  oven: oven
  washer: washing_machine
  heater: heater radiator
  fan: fan
  humidifier: humidifier diffuser
  purifier: purifier air_cleaner
  iron: steam_iron steamer
  straightener: straightener straighteners flat_iron
  curler: curler curling_iron curling_wand tongs
  nail_polish: nail_polish nail_varnish polish lacquer
  serum: serum essence
  mascara: mascara
  foundation: foundation concealer
  soap: soap body_wash shower_gel
  conditioner: conditioner
  phone: phone mobile smartphone handset
  tablet: tablet ereader
  memory_card: memory_card sd_card microsd
  usb_stick: usb_stick flash_drive thumb_drive memory_stick
  hard_drive: hard_drive ssd hdd
  router: router modem
  printer: printer
  ink: ink cartridge toner
  stand: stand mount holder cradle dock
  screen_protector: screen_protector tempered_glass
  jump_starter: jump_starter jump_pack booster
  turntable: turntable record_player
  ball: ball football
  racket: racket racquet paddle
  rod: rod fishing_pole
  yoga_mat: yoga_mat exercise_mat
  bands: resistance_bands bands
  skipping_rope: skipping_rope jump_rope
  scooter: scooter
  cooler: cooler cool_box esky ice_chest
  hammock: hammock
  hose: hose hosepipe
  ladder: ladder stepladder
  paint: paint emulsion gloss primer
  tape: tape
  wrench: wrench spanner
  wardrobe: wardrobe closet armoire
  drawers: dresser chest_of_drawers
  nightstand: nightstand bedside_table
  hanger: hanger
  mop: mop
  swaddle: swaddle muslin
  wipes: wipes
  blocks: blocks bricks
  board_game: board_game
  markers: markers felt_tips highlighters
  pencil_case: pencil_case
  scratcher: scratcher scratching_post cat_tree cat_tower
  litter: litter
  bird_food: bird_food bird_seed birdseed seed
  yarn: yarn skein
