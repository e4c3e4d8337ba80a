# Chinese. docs/reading.md explains the keys.
order: [订单]
number: [编?号, 单号]
card_ending: [尾号]
payment: [交易, 流水]
is: [是, 为]
chat: [微信号?]
postcode: [邮编]
address_label: [地址]
mail_header: [发件人, 收件人]
names:
  - '(?:我叫|(?:姓名|收件人|收货人|联系人)[:是为] ?)(\p{Han}{2,3})'
addresses:
  - '(?:\p{Han}{2,3}(?:省|市|区|县|镇))*\p{Han}{2,4}(?:路|街|大?道|巷|弄|胡同) ?\d+ ?[号號弄](?:\p{Han}{0,6}\d+(?:号楼|号|栋|幢|单元|层|楼|室))*(?:\d{3,4}\b)?'
loose_addresses:
  - '\p{Han}{1,24}(?:路|街|道|巷|弄) ?\d+ ?[号號](?:\p{Han}{0,8}\d+(?:号楼|栋|幢|单元|楼|层|室))*'
