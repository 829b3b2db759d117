package scaffold

import (
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/fieldguide/internal/input/discovery"
)

// findOwnGroups returns the API groups that the repository defines, as opposed to those it keeps copies of.
func findOwnGroups(s *repositoryScan, repositoryName string) map[string]bool {
	bestRanks := map[string]int{}
	for _, file := range s.files {
		for _, definition := range file.definitions {
			rank := discovery.RankFile(file.path)
			if best, found := bestRanks[definition.Group]; !file.isForeign && (!found || rank < best) {
				bestRanks[definition.Group] = rank
			}
		}
	}
	bestRank := math.MaxInt
	for _, rank := range bestRanks {
		bestRank = min(bestRank, rank)
	}
	// The first kind of evidence that any group has decides.
	own := map[string]bool{}
	for _, isOwn := range []func(group string) bool{
		func(group string) bool { return s.goGroups[group] },
		func(group string) bool { return bestRanks[group] == 0 },
		func(group string) bool {
			return bestRanks[group] < discovery.AuxiliaryRank && isNamedAfter(group, repositoryName)
		},
		func(group string) bool { return bestRanks[group] <= max(bestRank, discovery.DefinitionsRank) },
	} {
		for group := range bestRanks {
			if isOwn(group) {
				own[group] = true
			}
		}
		if len(own) > 0 {
			break
		}
	}
	ownGroups := slices.Collect(maps.Keys(own))
	for group, rank := range bestRanks {
		if rank < discovery.AuxiliaryRank && slices.ContainsFunc(ownGroups, func(other string) bool { return getDomain(other) == getDomain(group) }) {
			own[group] = true
		}
	}
	return own
}

// getDomain returns the part of a group that identifies its owner: velero.io for backup.velero.io.
func getDomain(group string) string {
	labels := strings.Split(group, ".")
	count := 2
	if slices.Contains([]string{"k8s.io", "x-k8s.io", "coreos.com", "openshift.io", "crossplane.io", "upbound.io", "github.io"}, strings.Join(labels[max(0, len(labels)-count):], ".")) {
		count++ // many projects share these
	}
	return strings.Join(labels[max(0, len(labels)-count):], ".")
}

// isNamedAfter reports whether a label of group is a word of the repository's name, as in strimzi.io and strimzi-kafka-operator.
func isNamedAfter(group, repositoryName string) bool {
	name := "-" + strings.ToLower(repositoryName) + "-"
	labels := strings.Split(group, ".")
	return slices.ContainsFunc(labels[:len(labels)-1], func(label string) bool {
		return !slices.Contains([]string{"k8s", "operator", "crossplane"}, label) && strings.Contains(name, "-"+label+"-")
	})
}
