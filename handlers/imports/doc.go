// Package imports answers the pages for importing files.
package imports
