// Package tickets draws the pages for the list of tickets, a ticket's page and its forms.
package tickets
