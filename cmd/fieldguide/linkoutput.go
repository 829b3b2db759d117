package main

import (
	"strings"

	"example.com/fieldguide/site"
)

func (w *jsonArrayWriter) appendFaults(faults []site.Fault) error {
	for _, fault := range faults {
		if err := w.appendElement(fault); err != nil {
			return err
		}
	}
	return nil
}

const faultIndent = "    "

func (p printer) printFaults(faults []site.Fault) error {
	for i, fault := range faults {
		isFirstGuess := fault.Guess && (i == 0 || !faults[i-1].Guess)
		if isFirstGuess {
			p.printRow("  ", p.applyStyle(styleWarning, "? The message does not determine the kind or the field. Guesses, the likeliest first (--kind selects a kind):"))
		}
		p.printFault(fault, !fault.Guess || isFirstGuess)
	}
	return p.Flush()
}

func (p printer) printFault(fault site.Fault, withDetails bool) {
	bullet := "  → "
	if fault.Guess {
		bullet = "  ? "
	}
	field, warnings := fault.Field, fault.Warnings
	if fault.Meant != nil {
		field, warnings = *fault.Meant, nil
	}
	// The warnings of a field that was only removed say the same.
	if fault.Advice != "" && (!fault.Known || fault.Reason != "removed") {
		p.printRow(bullet, p.applyStyle(stylePlain, fault.Advice))
		bullet = faultIndent
	}
	if len(field.Segments) == 0 {
		field.Type = ""
	}
	p.printRow(bullet, p.applyStyle(styleBold, field.Reference()), p.applyStyle(styleType, field.Type), p.formatFlags(field.Required, field.State), p.applyStyle(styleFaint, field.APIVersion()))
	if withDetails {
		p.printRow(faultIndent, p.applyStyle(stylePlain, field.Summary))
		if len(field.Allowed) > 0 {
			p.printParagraph(faultIndent, "Allowed: "+strings.Join(field.Allowed, ", "))
		}
		for _, text := range warnings {
			p.printRow(faultIndent, p.applyStyle(styleWarning, text))
		}
	}
	p.printRow(faultIndent, p.applyStyle(stylePlain, field.URL))
	if fault.Migration != "" {
		p.printRow(faultIndent, p.applyStyle(stylePlain, "Migration: "+fault.Migration))
	}
}
