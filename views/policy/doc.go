// Package policy draws the pages for the policy, its draft, and the templates of notices.
package policy
