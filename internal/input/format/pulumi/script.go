package pulumi

import (
	"bytes"
	"strings"

	"example.com/fieldguide/internal/input/format/pulumi/typescript"
	"example.com/fieldguide/internal/lazyregexp"
	"example.com/fieldguide/internal/schema"
)

// script is the information that only the code of a resource class has.
type script struct {
	token   string
	line    int
	aliases []string // tokens
	// fields are the properties that the constructor sets; apiVersion and kind have their values.
	fields *typescript.Type
}

var (
	tokenPattern   = lazyregexp.New(`__pulumiType\s*=\s*["']([^"'\n]+)["']`)
	aliasesPattern = lazyregexp.New(`aliases\s*:\s*\[[^\]]*\]`)
	aliasPattern   = lazyregexp.New(`type\s*:\s*["']([^"'\n]+)["']`)
	fieldPattern   = lazyregexp.New(`nputs\[["']([^"'\n]+)["']\]\s*=\s*(?:["']([^"'\n]+)["'])?`) // inputs or resourceInputs
)

// scanScript returns nil unless the text holds one resource class, as each generated file does.
func scanScript(code []byte) *script {
	if !bytes.Contains(code, []byte("__pulumiType")) {
		return nil
	}
	tokens := tokenPattern().FindAllSubmatchIndex(code, 2)
	if len(tokens) != 1 {
		return nil
	}
	s := &script{
		token:  string(code[tokens[0][2]:tokens[0][3]]),
		line:   1 + bytes.Count(code[:tokens[0][0]], []byte("\n")),
		fields: &typescript.Type{Form: typescript.Object},
	}
	for _, aliases := range aliasesPattern().FindAll(code, -1) {
		for _, alias := range aliasPattern().FindAllSubmatch(aliases, -1) {
			s.aliases = append(s.aliases, string(alias[1]))
		}
	}
	for _, assignment := range fieldPattern().FindAllSubmatch(code, -1) {
		member := typescript.Member{Name: string(assignment[1]), Line: s.line, Type: &typescript.Type{Form: typescript.Union}}
		if value := string(assignment[2]); value != "" && (member.Name == "apiVersion" || member.Name == "kind") {
			member.Type = &typescript.Type{Form: typescript.String, Text: value}
		}
		s.fields.Members = append(s.fields.Members, member)
	}
	return s
}

// parseToken reads "kubernetes:apps/v1:Deployment". The Kind is the name of the class.
func parseToken(token string) (id schema.ID, ok bool) {
	parts := strings.Split(token, ":")
	if len(parts) != 3 || parts[2] == "" || !strings.Contains(parts[1], "/") {
		return id, false
	}
	return schema.ParseID(strings.TrimPrefix(parts[1], "core/"), parts[2]), true
}
