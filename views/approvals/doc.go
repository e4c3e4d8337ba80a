// Package approvals draws the pages for approving: the queue, batches, limits and the standing rule.
package approvals
