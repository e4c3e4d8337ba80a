// Package books draws the pages for paying by hand, reconciling, closing a month and the audit record.
package books
