package main

type schemaCmd struct {
	Catalog userPath `placeholder:"FILE" help:"A catalog file with the game's own node types."`
}

func (*schemaCmd) Help() string {
	return `Save the schema and name it in a tree file's "$schema" field, and a text editor will complete node types and params.

Example:

    thicket schema --catalog catalog.json > tree.schema.json`
}

func (c *schemaCmd) Run(out *streams) error {
	catalog, err := catalogWith(c.Catalog)
	if err != nil {
		return err
	}
	schema, err := catalog.Schema()
	if err != nil {
		return err
	}
	_, err = out.out.Write(schema)
	return err
}
