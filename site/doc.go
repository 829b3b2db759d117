// Package site builds fieldguide sites and reads built ones.
//
// [Build] writes a site and [Preview] serves one without writing it. [Open] gives a built site,
// on disk or published, to search, to explain fields from, and to resolve error messages against.
// [Diff] compares two sources. To compute a page's URL without the site, see package link.
package site
