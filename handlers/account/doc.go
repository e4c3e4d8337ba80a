// Package account answers the pages for signing in, and a person's own account.
package account
