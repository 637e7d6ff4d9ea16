package kubelet

import (
	"encoding/json"
	"reflect"
	"testing"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
)

// Each sequence of three of these values is laid over a document, by us and by the kubelet's library.
var patchValues = []string{
	`null`, `9007199254740993`, `"<&>"`, `[]`, `[null, 1]`, `{}`, `{"x": 1}`, `{"x": null}`, `{"X": 2, "y": {"z": null}}`,
	`{"y": {"z": 3}}`, `{"list": [{"x": null, "y": {"z": null}}, [{"x": null}]]}`,
}

func TestPatchesGiveWhatTheKubeletsLibraryGives(t *testing.T) {
	const document = `{"a": {"x": 0, "y": {"w": 0}}, "unset": null}`
	for _, first := range patchValues {
		for _, second := range patchValues {
			for _, third := range patchValues {
				var patches [][]byte
				data := []byte(document)
				for _, value := range []string{first, second, third} {
					patch := []byte(`{"a": ` + value + `}`)
					patches = append(patches, patch)
					next, err := jsonpatch.MergePatch(data, patch)
					if err != nil {
						t.Fatal(err)
					}
					data = next
				}
				want, _ := readObject(data)
				got, err := applyPatches([]byte(document), patches)
				if err != nil || !reflect.DeepEqual(got, want) {
					text, _ := json.Marshal(got)
					t.Fatalf("%s: got %s and %v, want %s", patches, text, err, data)
				}
			}
		}
	}
}
