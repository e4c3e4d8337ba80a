// Package insight answers the pages for watching the agent: the overview, traces, scorecards, incidents and
// capabilities.
package insight
