// Package admin draws the pages for running the shop: settings, people, connectors and erasure.
package admin
