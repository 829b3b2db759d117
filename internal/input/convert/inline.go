package convert

import (
	"math"
	"slices"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/schema"
)

// References can expand exponentially. Past these approximate sizes in bytes they are left unresolved.
const (
	maxInlinedKeywordSize = 64 << 10
	maxInlinedTotalSize   = 32 << 20
)

// inlineReferences returns the JSON of a keyword that holds subschemas, with references replaced by
// their targets, so that later stages need no other document. Remote and recursive references remain.
func (c *Converter) inlineReferences(keyword Schema) string {
	if json, ok := c.inlineCache[keyword.Value]; ok {
		return json
	}
	inlined := keyword.Value
	for _, maxDepth := range []int{math.MaxInt, 1} {
		if c.inlinedSize > maxInlinedTotalSize {
			break
		}
		in := inliner{converter: c, maxDepth: maxDepth}
		value := in.copyKeyword(keyword)
		if !in.hasReference {
			return keyword.JSON()
		}
		c.inlinedSize += in.size
		if in.size <= maxInlinedKeywordSize {
			inlined = &value
			break
		}
	}
	if c.inlineCache == nil {
		c.inlineCache = map[*document.Value]string{}
	}
	c.inlineCache[keyword.Value] = inlined.JSON()
	return c.inlineCache[keyword.Value]
}

type inliner struct {
	converter    *Converter
	maxDepth     int
	targets      []*document.Value // of the references being expanded
	size         int               // of the copied targets
	hasReference bool
}

func (in *inliner) copyKeyword(keyword Schema) document.Value {
	form := schema.GetSubschemaForm(keyword.Key)
	if form == schema.SchemaOrList && !keyword.Is(document.Array) {
		return in.copySchema(keyword)
	}
	copied := *keyword.Value
	if len(in.targets) > 0 {
		in.size += len(copied.Key) + len(copied.Text) + 8*(1+len(copied.Children))
	}
	if form != schema.NoSubschemas {
		copied.Children = make([]document.Value, len(keyword.Children))
		for i := range keyword.Children {
			copied.Children[i] = in.copySchema(Schema{&keyword.Children[i], keyword.File})
		}
	}
	return copied
}

func (in *inliner) copySchema(s Schema) document.Value {
	copied := *s.Value
	if copied.Type != document.Object || in.size > maxInlinedKeywordSize {
		return copied
	}
	target, name := in.converter.followReference(s)
	in.hasReference = in.hasReference || target.Value != nil
	isInlined := target.Value != nil && len(in.targets) < in.maxDepth && !slices.Contains(in.targets, target.Value)
	copied.Children = nil
	for i := range s.Children {
		switch member := (Schema{&s.Children[i], s.File}); member.Key {
		case "definitions", "$defs", "$schema", "$id", "id", "$anchor", "$dynamicAnchor", "$recursiveAnchor":
		default:
			if !isInlined || !isReferenceKeyword(member.Key) {
				copied.Children = append(copied.Children, in.copyKeyword(member))
			}
		}
	}
	if !isInlined {
		return copied
	}
	in.targets = append(in.targets, target.Value)
	merged := mergeTarget(copied, in.copySchema(target))
	in.targets = in.targets[:len(in.targets)-1]
	if name != "" && merged.Get("title") == nil {
		merged.Children = append(merged.Children, document.Value{Key: "title", Type: document.String, Text: name})
	}
	return merged
}

// mergeTarget combines the keywords next to a reference with its target. Annotations override the target's.
func mergeTarget(siblings, target document.Value) document.Value {
	isConstraint := func(member document.Value) bool {
		return member.Key != "description" && member.Key != "title" && member.Key != schema.Default
	}
	if target.Type != document.Object || slices.ContainsFunc(siblings.Children, isConstraint) {
		allOf := document.Value{Key: "allOf", Type: document.Array, Children: append(slices.Clip(siblings.Get("allOf").Items()), target)}
		siblings.Children = append(slices.DeleteFunc(siblings.Children, func(member document.Value) bool { return member.Key == "allOf" }), allOf)
		return siblings
	}
	for _, member := range target.Children {
		if siblings.Get(member.Key) == nil {
			siblings.Children = append(siblings.Children, member)
		}
	}
	return siblings
}
