package history

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"example.com/fieldguide/internal/lazyregexp"
)

var (
	versionPattern = lazyregexp.New(`^(|.*?[^0-9A-Za-z.])[vV]?(\d+(?:\.\d+){1,2})(?:[-.]?([0-9A-Za-z][0-9A-Za-z.-]*))?(?:\+.*)?$`)
	digitsPattern  = lazyregexp.New(`\d+`)
)

// SplitRelease splits names such as "v1.10.3", "1.7" and "chart-0.25.6-rc.1" into a prefix ("chart-")
// and a canonical semantic version. The version is "" if the name has none.
func SplitRelease(name string) (prefix, version string) {
	match := versionPattern().FindStringSubmatch(name)
	if match == nil {
		return name, ""
	}
	numbers := strings.Split(match[2]+".0", ".")[:3]
	for i, number := range numbers {
		numbers[i] = cmp.Or(strings.TrimLeft(number, "0"), "0") // calendar versions such as 2024.01.2
	}
	return match[1], semver.Canonical("v" + strings.Join(numbers, ".") + strings.TrimSuffix("-"+match[3], "-"))
}

func parseVersion(name string) string {
	_, version := SplitRelease(name)
	return version
}

// parseMinor returns the major and minor version in a release's name, such as "v1.10", or "".
func parseMinor(name string) string { return semver.MajorMinor(parseVersion(name)) }

// CompareReleases orders release names by version, and then in natural order.
func CompareReleases(a, b string) int {
	if order := semver.Compare(parseVersion(a), parseVersion(b)); order != 0 {
		return order
	}
	padNumbers := func(name string) string {
		return digitsPattern().ReplaceAllStringFunc(name, func(number string) string { return fmt.Sprintf("%020s", number) })
	}
	return cmp.Or(strings.Compare(padNumbers(a), padNumbers(b)), strings.Compare(a, b))
}

// FilterReleaseTags returns the tags that are releases, in version order. A floating tag,
// such as v1 beside v1.4.2, is not a release.
func FilterReleaseTags(tags []string, prereleases bool) []string {
	floating := map[string]bool{}
	for _, tag := range tags {
		if major, _, found := strings.Cut(tag, "."); found {
			floating[major] = true
		}
		if minor, found := strings.CutSuffix(tag, ".0"); found && strings.Count(minor, ".") == 1 {
			floating[minor] = true
		}
	}
	kept := slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { return floating[tag] || !prereleases && isPrerelease(tag) })
	slices.SortFunc(kept, CompareReleases)
	return kept
}

// isPrerelease recognizes names such as v1.2.0-rc.1.
func isPrerelease(name string) bool { return semver.Prerelease(parseVersion(name)) != "" }

// IsGap reports whether a minor or major release must have come between two releases.
func IsGap(older, newer string) bool {
	var major, minor [2]int
	for i, name := range []string{older, newer} {
		if _, err := fmt.Sscanf(parseVersion(name), "v%d.%d", &major[i], &minor[i]); err != nil {
			return false
		}
	}
	if major[0] == major[1] {
		return minor[1] > minor[0]+1
	}
	return major[1] > major[0]+1 || major[1] > major[0] && minor[1] > 0
}

// IsSameMinor reports whether two releases have the same major and minor version.
func IsSameMinor(a, b string) bool {
	minor := parseMinor(a)
	return minor != "" && minor == parseMinor(b)
}
