// Package imports draws the pages for importing files.
package imports
