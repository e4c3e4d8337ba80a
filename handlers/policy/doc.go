// Package policy answers the pages for the policy, its draft, and the templates of notices.
package policy
