package testnames

import (
	"slices"
	"strings"
	"testing"
)

func TestObjectsThatNamesDoNotTellApart(t *testing.T) {
	for ids, want := range map[string][]int{
		"args0-True args1-False args2-True":                         {1},
		"args2-True args0-True args1-False":                         {1},
		"None-a args1-b args2-c":                                    {1},
		"op10-op20 op11-op21":                                       {1, 2},
		"args0-1-x args0-1-y args1-2-x args1-2-y":                   {1},
		"<lambda>-1 <lambda>-2":                                     {1},
		"len-1 <lambda>-2 <lambda>-3":                               {1},
		"args0-x args0-y args1-x args1-y":                           nil, // stacked marks
		"args0-True args1-True None-False":                          nil, // equal objects would make equal cases
		"args0-1 None-2":                                            nil,
		"int8-1 int16-2 int32-4":                                    nil,
		"v1-1 v2-2 v3-3":                                            nil,
		"i2-1-x i2-1-y i2-1-z i4-2-x i4-2-y i4-2-z":                 nil,
		"len-1 len-2 <lambda>-1 <lambda>-2":                         nil,
		"<lambda>0-1 <lambda>0-2 <lambda>1-1 <lambda>1-2":           nil,
		"args0-1-x args0-1-y None-2-x None-2-y args2-3-x args2-3-y": {1},
	} {
		file, err := Tabulate(t.Context(), pytestCases(strings.Fields(ids)...), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := file.Grids[0].Opaque; !slices.Equal(got, want) {
			t.Errorf("%s: columns %v are opaque, want %v", ids, got, want)
		}
	}
}

func TestObjectsOfOtherRunners(t *testing.T) {
	for names, want := range map[string][]int{
		"[1] a.Codec@1b6d3586, true|[2] a.Codec@4554617c, false":                                                    {1},
		"[1] a.Codec@1b6d3586, 1|[2] a.Codec@1b6d3586, 2|[3] a.Codec@4554617c, 1":                                   nil,
		"[1] kim@abcdef.org, true|[2] lee@abcdef.org, false":                                                        nil,
		"M(System.Int32[],True)|M(System.Int32[],False)":                                                            {1},
		"M(1,System.Collections.Generic.List`1[System.Int32])|M(2,System.Collections.Generic.List`1[System.Int32])": {2},
		"M(Shop.Card,True)|M(Shop.Cash,False)":                                                                      nil,
		`M("System.IO",True)|M("System.IO",False)`:                                                                  nil,
		`M(json: "aaaa"···, strict: True)|M(json: "aaaa"···, strict: False)`:                                        {1},
		"M(1.5,True)|M(1.5,False)":                                                                                  nil,
	} {
		file, err := Tabulate(t.Context(), casesNamed(strings.Split(names, "|")...), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := file.Grids[0].Opaque; !slices.Equal(got, want) {
			t.Errorf("%s: columns %v are opaque, want %v", names, got, want)
		}
	}
}
