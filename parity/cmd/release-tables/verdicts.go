package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"k8s.io/client-go/util/cert"

	"github.com/componentconfig/componentconfig/internal/verdict"
)

// judgement is what a probe says of a case.
type judgement struct {
	// Refusal has Kubernetes' own words, which stay out of the recordings.
	Refusal string          `json:"refusal,omitempty"`
	Config  json.RawMessage `json:"config,omitempty"`
}

func (j judgement) verdict(kind string) (verdict.Verdict, error) {
	switch {
	case j.Refusal != "":
		return verdict.Refused, nil
	case j.Config == nil:
		return verdict.Accepted, nil
	}
	return verdict.AcceptedAs(kind, j.Config)
}

// recordVerdicts has the probes in a folder judge all the cases. It leaves their own words there, in judgements.json.
func recordVerdicts(dir, release, recordingsDir string) error {
	recordings, err := verdict.Open(recordingsDir)
	if err != nil {
		return err
	}
	files, err := filepath.Abs(filepath.Join(dir, "files"))
	if err != nil {
		return err
	}
	if err := writeNamedFiles(files); err != nil {
		return err
	}

	var judgements []judgement
	for rest := recordings.Cases; len(rest) > 0; rest = recordings.Cases[len(judgements):] {
		// Each sort of case gets a process of its own, since a command line's gates can leave traces in one.
		count := slices.IndexFunc(rest, func(c verdict.Case) bool { return sortOf(c) != sortOf(rest[0]) })
		if count < 0 {
			count = len(rest)
		}
		more, err := judge(dir, files, rest[:count])
		if err != nil {
			return err
		}
		judgements = append(judgements, more...)
	}

	verdicts := make([]verdict.Verdict, len(judgements))
	for i, j := range judgements {
		verdicts[i], err = j.verdict(recordings.Cases[i].Kind)
		if err != nil {
			return err
		}
	}
	if err := write(filepath.Join(dir, "judgements.json"), judgements); err != nil {
		return err
	}
	return recordings.Write(release, verdicts)
}

func sortOf(c verdict.Case) string { return fmt.Sprint(c.Kind, c.Config == "" && c.DropIns == nil) }

// probeFor returns the component that reads a kind.
func probeFor(kind string) string {
	switch {
	case slices.Contains(components, kind):
		return kind
	case kind == "credential-provider":
		return "kubelet"
	}
	return "kube-apiserver"
}

// judge runs one probe on cases of one kind.
func judge(dir, files string, cases []verdict.Case) ([]judgement, error) {
	var input bytes.Buffer
	for _, c := range cases {
		if err := json.NewEncoder(&input).Encode(c); err != nil {
			return nil, err
		}
	}
	output, err := run(dir, &input, filepath.Join("bin", probeFor(cases[0].Kind)), files)
	if err != nil {
		return nil, err
	}
	judgements := make([]judgement, len(cases))
	decoder := json.NewDecoder(bytes.NewReader(output))
	for i := range judgements {
		if err := decoder.Decode(&judgements[i]); err != nil {
			return nil, fmt.Errorf("the verdict on %+v: %w", cases[i], err)
		}
	}
	return judgements, nil
}

// writeNamedFiles writes the files that cases name, and that the API server looks at as it checks them.
func writeNamedFiles(dir string) error {
	certificate, key, err := cert.GenerateSelfSignedCertKey("probe.test", nil, nil)
	if err != nil {
		return err
	}
	const header = "apiVersion: apiserver.config.k8s.io/v1beta1\n"
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	for name, data := range map[string][]byte{
		"cert":                certificate,
		"key":                 key,
		"unread":              nil,
		"authentication.yaml": []byte(header + "kind: AuthenticationConfiguration\n"),
		"authorization.yaml":  []byte(header + "kind: AuthorizationConfiguration\nauthorizers: [{type: RBAC, name: rbac}]\n"),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			return err
		}
	}
	return nil
}
