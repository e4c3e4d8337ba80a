// Package ui holds what all pages share: the layout, menu, fields, words and times. Each area has its own package
// beside this one. Those may import ui, and reuse parts of tickets and account. No view holds a query or changes
// anything: views import the domain, the types of db/read, and the descriptions in connectors.
package ui
