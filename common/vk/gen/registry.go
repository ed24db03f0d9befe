package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"slices"
	"strings"
)

// The types in this file mirror the parts of vk.xml that the generator reads.

type registry struct {
	Types      []xmlType    `xml:"types>type"`
	Enums      []xmlEnums   `xml:"enums"`
	Commands   []xmlCommand `xml:"commands>command"`
	Features   []xmlFeature `xml:"feature"`
	Extensions []xmlFeature `xml:"extensions>extension"`
}

// apis is the attribute that limits an element to Vulkan or one of its variants.
type apis string

func (a apis) vulkan() bool {
	return a == "" || slices.Contains(strings.Split(string(a), ","), "vulkan")
}

type xmlType struct {
	API       apis       `xml:"api,attr"`
	Category  string     `xml:"category,attr"`
	NameAttr  string     `xml:"name,attr"`
	Name      string     `xml:"name"`
	Base      string     `xml:"type"`
	Alias     string     `xml:"alias,attr"`
	Requires  string     `xml:"requires,attr"`
	BitValues string     `xml:"bitvalues,attr"`
	Extends   string     `xml:"structextends,attr"`
	Members   []xmlField `xml:"member"`
	Text      string     `xml:",chardata"`
}

type xmlField struct {
	API    apis   `xml:"api,attr"`
	Len    string `xml:"len,attr"`
	Values string `xml:"values,attr"`
	Type   string `xml:"type"`
	Name   string `xml:"name"`
	Size   string `xml:"enum"`
	Text   string `xml:",chardata"` // const, stars and brackets
}

type xmlEnums struct {
	Name   string    `xml:"name,attr"`
	Values []xmlEnum `xml:"enum"`
}

type xmlEnum struct {
	API       apis   `xml:"api,attr"`
	Name      string `xml:"name,attr"`
	Alias     string `xml:"alias,attr"`
	Value     string `xml:"value,attr"`
	Bit       *int   `xml:"bitpos,attr"`
	Offset    *int   `xml:"offset,attr"`
	Extension int    `xml:"extnumber,attr"`
	Direction string `xml:"dir,attr"`
	Extends   string `xml:"extends,attr"`
}

type xmlCommand struct {
	API      apis       `xml:"api,attr"`
	NameAttr string     `xml:"name,attr"`
	Alias    string     `xml:"alias,attr"`
	Success  string     `xml:"successcodes,attr"`
	Name     string     `xml:"proto>name"`
	Returns  string     `xml:"proto>type"`
	Params   []xmlField `xml:"param"`
}

type xmlFeature struct {
	API      apis      `xml:"api,attr"`
	Name     string    `xml:"name,attr"`
	Number   string    `xml:"number,attr"`
	Types    []xmlName `xml:"require>type"`
	Commands []xmlName `xml:"require>command"`
	Enums    []xmlEnum `xml:"require>enum"`
}

type xmlName struct {
	Name string `xml:"name,attr"`
}

func readRegistry(path string) (*registry, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var r registry
	if err := xml.Unmarshal(data, &r); err != nil {
		return nil, fmt.Errorf("parsing %s: %w", path, err)
	}
	return &r, nil
}
