package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/fieldguide/site"
)

// upgradePlan counts the diagnostics of each distinct change that a release requires.
type upgradePlan map[plannedChange]*changeCount

type plannedChange struct{ severity, subject, cause string }

type changeCount struct {
	occurrences, files int
	lastFile           string
}

func (plan upgradePlan) add(diagnostic site.ManifestDiagnostic) {
	if diagnostic.Location == nil {
		return
	}
	change := plannedChange{diagnostic.Severity, diagnostic.APIVersion() + " " + diagnostic.Reference(), diagnostic.Cause}
	if diagnostic.Message == diagnostic.Cause && diagnostic.Path == "" {
		change.subject = "" // the cause names the kind
	} else if diagnostic.Unknown != "" && !strings.HasSuffix(change.subject, "."+diagnostic.Unknown) {
		change.subject += "." + diagnostic.Unknown
	}
	counted := plan[change]
	if counted == nil {
		counted = &changeCount{}
		plan[change] = counted
	}
	counted.occurrences++
	if counted.lastFile != diagnostic.File {
		counted.files, counted.lastFile = counted.files+1, diagnostic.File
	}
}

// print lists errors before warnings, and frequent changes first.
func (plan upgradePlan) print(p printer) {
	if len(plan) > 0 {
		p.printRow("", p.applyStyle(styleBold, "Summary by change"))
	}
	for _, change := range slices.SortedFunc(maps.Keys(plan), func(a, b plannedChange) int {
		return cmp.Or(strings.Compare(a.severity, b.severity), plan[b].occurrences-plan[a].occurrences, strings.Compare(a.subject+a.cause, b.subject+b.cause))
	}) {
		counts := fmt.Sprintf("%s in %s", formatCount(plan[change].occurrences, change.severity), formatCount(plan[change].files, "file"))
		p.printRow("  ", counts, p.applyStyle(styleType, change.subject), p.applyStyle(stylePlain, change.cause))
	}
}
