package app

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/tway/tway/remedy"
)

// NamedAudit is the audit of one suite of a project.
type NamedAudit struct {
	Name string
	// Result is nil if Err says why the suite could not be measured.
	Result *AuditResult
	Err    error
}

// ProjectAudit has an audit for each suite of a project.
type ProjectAudit struct {
	Project string       `json:"project"`
	Suites  []NamedAudit `json:"suites"`
}

// Add audits a further suite. One that cannot be measured does not stop the others: see [ProjectAudit.Check].
func (p *ProjectAudit) Add(ctx context.Context, name string, request AuditRequest) NamedAudit {
	audit := NamedAudit{Name: name}
	if result, err := Audit(ctx, request); err != nil {
		audit.Err = errors.New(request.Host.explainError(err))
	} else {
		audit.Result = result
	}
	p.Suites = append(p.Suites, audit)
	return audit
}

// Check returns the errors of the suites that could not be measured, or else a *GateError if a gate was missed.
func (p *ProjectAudit) Check() error {
	var failures []error
	var misses []remedy.Question
	for _, s := range p.Suites {
		if s.Err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", s.Name, s.Err))
			continue
		}
		for _, miss := range s.Result.misses {
			misses = append(misses, *remedy.Ask("%s: %s", s.Name, miss.Text).With(miss.Settings...))
		}
	}
	if failures != nil {
		return errors.Join(failures...)
	}
	return gateError(misses)
}

// MarshalJSON puts the name before the members of the result.
func (a NamedAudit) MarshalJSON() ([]byte, error) {
	name := `{"name": ` + quoteJSON(a.Name)
	if a.Err != nil {
		return []byte(name + textMember("not_measured", a.Err.Error()) + "}"), nil
	}
	result, err := a.Result.MarshalJSON()
	return append([]byte(name+","), bytes.TrimPrefix(result, []byte("{"))...), err
}
