# What people call each of policy.Reasons.
reason:
  changed_mind: Changed their mind
  damaged: Damaged
  wrong_item: Wrong item
  not_received: Not received
  missing_item: Missing item
  duplicate_charge: Charged twice
  price_adjustment: Price adjustment
