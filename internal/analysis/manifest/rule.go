package manifest

import (
	"encoding/base64"
	"strconv"
	"strings"
	"sync"
	"time"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/ext"
	"cel.dev/cel-go/interpreter"
	"cel.dev/cel-go/parser"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/library"

	"example.com/fieldguide/internal/document"
	"example.com/fieldguide/internal/parallel"
	"example.com/fieldguide/internal/schema/celrule"
)

// maxRuleCost bounds one evaluation, in CEL cost units. Generated values need a small fraction of it.
const maxRuleCost = 10_000

// rule is a CEL rule that is evaluated without type checking. The API server's compiler checks
// each rule against its schema, which costs too much for every field of a site; see BenchmarkGenerate.
type rule struct {
	expression string
	root       ast.Expr
	program    cel.Program
	literals   []document.Value
}

type ruleCompiler struct {
	env    *cel.Env
	parser *parser.Parser
}

var getRuleCompiler = sync.OnceValue(func() ruleCompiler {
	env, err := cel.NewEnv(cel.OptionalTypes(), ext.Strings(), ext.Sets(), ext.TwoVarComprehensions(), ext.Lists(),
		library.URLs(), library.Regex(), library.Lists(), library.Quantity(), library.IP(), library.CIDR(), library.Format(), library.SemverLib())
	if err != nil {
		panic(err) // the options are constants
	}
	celParser, err := parser.NewParser(parser.EnablePrattParser(true), parser.EnableOptionalSyntax(true), parser.Macros(env.Macros()...))
	if err != nil {
		panic(err)
	}
	return ruleCompiler{env, celParser}
})

var compiledRules parallel.Memo[string, *rule]

// getRule returns nil for a rule that is not valid, or that the API server skips on create.
func getRule(expression string, hasOptionalOldSelf bool) *rule {
	if strings.Contains(expression, "oldSelf") && !hasOptionalOldSelf {
		return nil
	}
	return compiledRules.Get(expression, func() *rule {
		compiler := getRuleCompiler()
		tree, syntaxErrors := compiler.parser.Parse(common.NewTextSource(expression))
		if len(syntaxErrors.GetErrors()) > 0 {
			return nil
		}
		program, err := compiler.env.PlanProgram(tree, cel.EvalOptions(cel.OptTrackState), cel.CostLimit(maxRuleCost))
		if err != nil {
			return nil // the API server would reject the CRD
		}
		return &rule{expression: expression, root: tree.Expr(), program: program, literals: listLiterals(celrule.Parse(expression))}
	})
}

func listLiterals(root ast.Expr) []document.Value {
	var collected constraint
	ast.PreOrderVisit(root, ast.NewExprVisitor(func(expr ast.Expr) {
		switch literal := expr.AsLiteral().(type) {
		case types.String:
			collected.addLiterals(document.NewString(string(literal)))
		case types.Int:
			collected.addLiterals(newNumber(float64(literal)))
		case types.Double:
			collected.addLiterals(newNumber(float64(literal)))
		}
	}))
	return collected.literals
}

// measure returns 0 if self satisfies the rule, and otherwise the number of its conditions that must change.
func (r *rule) measure(self any) int {
	result, details, _ := r.program.Eval(map[string]any{"self": self, "oldSelf": types.OptionalNone}) // an error, such as a missing key, is a violation
	switch {
	case result == types.True:
		return 0
	case details == nil || details.State() == nil:
		return 1
	}
	return max(1, measureCondition(r.root, true, details.State()))
}

func measureCondition(expr ast.Expr, expected bool, state interpreter.EvalState) int {
	if value, _ := state.Value(expr.ID()); value == types.Bool(expected) {
		return 0
	}
	call := expr.AsCall()
	switch name, args := call.FunctionName(), call.Args(); name {
	case operators.LogicalNot:
		return measureCondition(args[0], !expected, state)
	case operators.LogicalAnd, operators.LogicalOr:
		left, right := measureCondition(args[0], expected, state), measureCondition(args[1], expected, state)
		if (name == operators.LogicalAnd) == expected {
			return left + right
		}
		return min(left, right)
	}
	return 1
}

// convertToCEL returns value with the types and escaped names that the API server gives rules.
// hasSchema is false below an object whose fields the schema does not declare.
func convertToCEL(n node, hasSchema bool, value *document.Value) any {
	enter := func(child *document.Value) any {
		if !hasSchema {
			return convertToCEL(n, false, child)
		}
		next, found := n.enter(child.Key)
		return convertToCEL(next, found, child)
	}
	switch value.Type {
	case document.Object:
		object := make(map[string]any, len(value.Children))
		for i := range value.Children {
			key := value.Children[i].Key
			object[key] = enter(&value.Children[i])
			if escaped, ok := apiservercel.Escape(key); ok && hasSchema && !n.isContainer() {
				object[escaped] = object[key]
			}
		}
		return object
	case document.Array:
		list := make([]any, len(value.Children))
		for i := range value.Children {
			list[i] = enter(&value.Children[i])
		}
		return list
	case document.Number:
		if integer, err := strconv.ParseInt(value.Text, 10, 64); err == nil && (!hasSchema || n.getLevel().Type != "number") {
			return integer
		}
		number, _ := parseNumber(value) // a Number always parses
		return number
	case document.Bool:
		return value.True()
	case document.Null:
		return types.NullValue
	}
	if hasSchema {
		return convertString(n.getLevel().Keyword("format"), value.Text)
	}
	return value.Text
}

func convertString(formatJSON, text string) any {
	var converted any = text
	var err error
	switch formatJSON {
	case `"duration"`:
		converted, err = time.ParseDuration(text)
	case `"date-time"`:
		converted, err = time.Parse(time.RFC3339, text)
	case `"date"`:
		converted, err = time.Parse(time.DateOnly, text)
	case `"byte"`:
		converted, err = base64.StdEncoding.DecodeString(text)
	}
	if err != nil {
		return text // the format keyword rejects it
	}
	return converted
}
