# 日 and 年 also stand in dates, so they count only before the words that make a period of them.
measures:
  days: 天|个?自然日|日[以之]?内|日无理由
  working_days: 个?工作日
  weeks: 周|个?星期
  months: 个月
  years: 年[以之]?内
  percent: '[%％]'
currencies: '[美欧日港]?元|块钱|人民币'
numbers: {一: 1, 两: 2, 三: 3, 四: 4, 五: 5, 六: 6, 七: 7, 八: 8, 九: 9, 十: 10, 十二: 12, 十四: 14, 十五: 15,
          二十: 20, 二十一: 21, 二十八: 28, 三十: 30, 四十五: 45, 六十: 60, 九十: 90,
          四十: 40, 五十: 50, 一百: 100}
sentences:
  within_days: 期限为签收后{figure}天。
  refund_days: 退款期限为{figure}天。
  refund_working_days: 退款期限为{figure}个工作日。
  return_fee: 退货费为 {figure}。
  restocking_percent: 重新入库费为 {figure}%。
  max_worth: 适用于总价不超过 {figure} 的商品。
  bonus_percent: 选择店铺余额可额外获赠 {figure}%。
  max_percent: 最多可退还价款的 {figure}%。
