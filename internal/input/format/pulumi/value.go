package pulumi

import "example.com/fieldguide/internal/document"

func newString(key, value string) document.Value {
	return document.NewMember(key, document.NewString(value))
}

func newTrue(key string) document.Value {
	return document.NewMember(key, document.NewBool(true))
}

func newObject(key string, members ...document.Value) document.Value {
	return document.NewMember(key, document.NewObject(members...))
}

func newArray(key string, items []document.Value) document.Value {
	return document.NewMember(key, document.NewArray(items...))
}
