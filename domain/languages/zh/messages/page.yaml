page:
  language: 语言
  preview: 这是预览，您的选择不会被提交。
  problem: 无法显示此页面
  start_again: 查找订单
  continue: 继续
  back: 返回
  pick: 请选择…
  order_number: 订单号
  return_number: 退货编号

  find:
    title: 退货与换货
    text: 您可以退货、换货或取消订单。提交前即可看到具体金额。
    email: 下单邮箱
    button: 查找我的订单

  order:
    title: 订单 {{.order}}
    requests: 您的申请
    unshipped: 此订单尚未发货。
    cancel: 取消整个订单
    cancel_some: 或只取消部分商品
    choose: 请选择商品
    too_long: 此订单商品过多，无法在此列出。请给我们留言，说明涉及哪些商品。
    nothing_left: 此订单已没有可在此申请的商品。
    taken: 不可选：已包含在其他申请中，或已处理完毕。
    last_day: 可在 {{.day}} 前（含当天）申请退货。
    units: 数量
    reason: 原因
    remedy: 您希望如何处理？
    variant: 换成哪个尺码或颜色？
    arrived: 我已收到包裹
    write: 其他问题？给我们留言
    write_instead: 请在下方修改选择，或给我们留言

  guess:
    title: 这是您的意思吗？
    text: 您曾就订单 {{.order}} 来信。我们已填好能确定的内容，请核对并补充其余部分。

  reason:
    changed_mind: 不想要了或不合适
    damaged: 商品损坏或有质量问题
    wrong_item: 发错商品
    not_received: 未收到包裹
    missing_item: 包裹内缺少该商品

  remedy:
    refund: 退款
    store_credit: 店铺余额
    exchange: 换尺码或颜色
    replacement: 补发同款

  payout:
    money: 退款金额
    store_credit: 店铺余额
    goods: 免费寄出的商品

  receipt:
    total: 合计
    in_place_of: 替换 {{.goods}}
    goes_back: 款项按原支付方式退回。
    converted: 以上金额以店铺币种计。如您以其他币种付款，将按该币种折算。

  term:
    discount: 已享优惠
    tax: 税费
    given_before: 此前已减免
    reduction: 差价
    shipping: 运费
    duties: 关税
    tip: 小费
    overcharge: 多扣款项
    cap: 超出剩余可退金额
    restocking: 重新入库费
    return_fee: 退货费
    advance: 此前已付
    goodwill: 补偿金
    rounding: 舍入
    bonus: 额外赠送

  review:
    title: 核对申请
    by_person: 此申请需人工审核后才能确定结果，我们会写信告知您。
    message: 补充说明（选填）
    next: 接下来
    send_back: 请寄回以下商品，并确保在 {{.day}} 前送达：
    intercept: 包裹正在运输中，我们会先尝试拦截。
    nothing_to_send: 您无需寄回任何商品。
    due: 按本店政策，付款期限为 {{.day}}。
    if_available: 如果新商品缺货，我们会写信告知您。
    checked: 每项申请经审核后才会付款或发货。
    send: 提交申请
    cancel: 确认取消订单
    change: 修改

  sender:
    title: 获取预付运单
    optional: 请填写寄件地址。如自行邮寄，可留空。
    name: 姓名
    street: 街道及门牌号
    street2: 楼层或房间（选填）
    postcode: 邮编
    city: 城市
    region: 省或州
    phone: 电话（选填）
    button: 申请运单

  photos:
    needed: 请上传能看清问题的照片
    optional: 照片（选填）
    hint: 最多 {{.photos}} 张，我们会移除其中的位置信息。

  write:
    title: 就订单 {{.order}} 留言
    message: 留言内容
    button: 发送留言

  done:
    sent: 已收到您的留言。
    confirmed: 谢谢，您的申请已确认。
    mailed: 链接正发往下单邮箱。

  confirm:
    title: 这是您本人的申请吗？
    button: 是的，是我本人申请
    not_you: 如非本人操作，请在下方留言或撤销申请。

  mail:
    title: 请查收邮件
    text: 请打开我们发往下单邮箱的链接，确认是您本人的申请。如有运单，也在该链接中。
    again: 重新发送链接

  status:
    reload: 刷新
    to_order: 返回订单 {{.order}}
    send_by: 须在 {{.day}} 前送达。
    label: 打开预付运单
    label_until: 请打印并贴在包裹上，于 {{.day}} 前交寄。
    label_by_link: 请通过我们邮件中的链接打开预付运单。
    slip: 打开退货单
    no_printer: 没有打印机？把退货编号写在纸上放入包裹即可。
    address: 寄往
    no_address: 请给我们留言，我们会告知退货地址。
    tracking: 物流单号：
    unread: 我们会先阅读您的留言，再继续处理。
    our_message: 我们的来信
    asked: 申请的商品
    write: 给我们留言

  left_out:
    title: 未包含的商品
    text: 这些商品我们没有收到，或无法接受。如有疑问，请给我们留言。

  give_up:
    title: 撤销此申请
    text: 订单将保持不变，运单（如有）将失效。
    button: 确认撤销

  slip:
    title: 退货单
    how: 请通过浏览器菜单打印本页，并放入包裹。

  standing:
    checking:
      title: 请稍候
      text: 已收到您的申请，本页会自动更新。
    written:
      title: 已收到您的留言
      text: 我们会通过电子邮件回复您。
    in_review:
      title: 已收到您的申请
      text: 申请尚在处理中。我们会写信告知，您也可在本页查看进度。
    needs_photo:
      title: 需要照片
      text: 请在下方上传能看清问题的照片。
    needs_reply:
      title: 我们有个问题
      text: 我们已给您写信。请回复邮件，或在下方留言。
    send_back:
      title: 请寄回商品
      text: 请妥善包装，并放入退货单。
    on_its_way:
      title: 包裹运输中
      text: 承运商已揽收，您无需其他操作。
    arrived:
      title: 包裹已送达
      text: 我们正在查验，随后会写信告知。
    approved:
      title: 已批准
      text: 正在办理，完成后会写信告知。
    refunded:
      title: 已退款
      text: 款项已退出，到账可能需要几天。
    given:
      title: 已完成
      text: 您的申请已按下列内容办妥。
    released:
      title: 订单已取消
      text: 款项从未扣取，现已解除冻结。
    owed:
      title: 付款未成功
      text: 这笔款项仍应付给您，我们正在处理。
    denied:
      title: 申请未通过
      text: 原因见我们的邮件。如有误解，请给我们留言。
    withdrawn:
      title: 申请已撤销
      text: 此申请不再处理。
    closed:
      title: 申请已关闭
      text: 如仍有未解决的问题，请给我们留言。

  withdraw:
    heading: 合同撤销权
    who: 在欧盟，您可以无理由撤销购买合同。
    link: 在此撤销合同
    title: 撤销合同
    text: 适用于整个订单，无需账户，也无需理由。
    only_some: 只退部分商品？在此选择
    name: 姓名
    email: 接收回执的邮箱
    statement: 本人 {{.name}} 撤销订单 {{.order}} 的购买合同。
    goes_to: 接收回复的邮箱：{{.email}}
    confirm: 确认撤销
    change: 修改信息
    received: 已收到您的撤销声明
    time: 收到时间：{{.time}}。
    mailed: 此回执也将发送至 {{.email}}。
    keep: 请打印或保存本页作为回执。
    next: 有关商品和款项，我们会另行写信告知。

  letter:
    link:
      subject: 您关于订单 {{.order}} 的申请
      confirm: "我们收到了一份关于订单 {{.order}} 的申请。请打开以下链接确认是您本人提交。您也可在其中查看进度和运单（如有）。\n\n{{.link}}\n\n如非本人操作，请回复告知。"
      follow: "通过以下链接可查看订单 {{.order}} 的申请进度和运单（如有）。\n\n{{.link}}"
    withdrawal:
      subject: 已收到您的撤销声明
      text: "我们于 {{.time}} 收到以下声明：\n\n{{.statement}}\n\n如非本人操作，请回复告知。"

  refused:
    no_match: 未找到与该订单号和邮箱匹配的订单。两者均见于订单确认邮件。
    link_ended: 链接已过期或不完整。请重新查找订单。
    not_found: 页面不存在。如需订单方面的帮助，请联系商家。
    only_preview: 这只是预览，未提交任何内容。
    needs_link: 此操作需通过我们发往下单邮箱的链接进行。
    changed: 结果刚刚发生了变化，申请尚未提交。请重新核对。
    moved_on: 申请状态已变化，无法再执行此操作。如需帮助请留言。
    too_many: 尝试次数过多。请稍等几分钟，或给我们发邮件。
    internal: 系统出错，请重试。
    unreadable: 无法读取表单，请检查后重试。
    photo_limits: 内容过大，未能提交。最多 {{.photos}} 张照片，每张 {{.each}} MB，合计 {{.all}} MB。
    not_a_photo: “{{.file}}”不是 JPEG 或 PNG 图片，未能提交。可改用截图。
    too_long: 留言最多 {{.most}} 个字符。
    empty_message: 请填写留言或上传照片。
    not_an_address: 邮箱地址无效。
    address: 运单需要填写姓名、街道和城市。
    withdrawal: 请填写姓名和订单号。
    nothing_chosen: 请至少选择一件商品。
    no_reason: 请为 {{.goods}} 选择原因。
    no_remedy: 请为 {{.goods}} 选择处理方式。
    no_variant: 请说明 {{.goods}} 要换成的尺码或颜色。
    taken: 部分商品已包含在其他申请中，或已处理完毕。
    denied: "{{.goods}} 无法这样处理：{{.clause}}"
    not_offered: "该原因不支持您选择的处理方式。您可以选择：{{.remedies}}"
    out_of_stock: 该尺码或颜色库存不足。
    dearer: 该尺码或颜色价格更高，无法在此换货。
