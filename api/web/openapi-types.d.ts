// The parts of OpenAPI that openapi.json uses.

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  enum?: string[];
  items?: Schema;
  additionalProperties?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  allOf?: Schema[];
  oneOf?: Schema[];
  anyOf?: Schema[];
}

export interface Parameter {
  $ref?: string;
  name: string;
  in: string;
  description: string;
  required?: boolean;
  schema: Schema;
  example?: string;
}

export type Content = Record<
  string,
  { schema?: Schema; examples?: Record<string, { summary?: string; value: unknown }> }
>;

export interface Operation {
  operationId: string;
  tags: string[];
  summary: string;
  description: string;
  security?: object[];
  parameters?: Parameter[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content }>;
}

/** An operation with its place in the document, and its path's parameters among its own. */
export interface Call extends Operation {
  method: string;
  path: string;
  parameters: Parameter[];
}

export interface Description {
  info: { summary: string; description: string };
  tags: { name: string; description: string }[];
  paths: Record<string, Record<string, Operation> & { parameters?: Parameter[] }>;
  components: {
    schemas: Record<string, Schema>;
    examples: Record<string, { summary: string; value: { status: number } }>;
  };
}
