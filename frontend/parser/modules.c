// Parses imports and exports, and describes them for the linker.
#include "frontend/parser/parser.h"

#include "support/utf8.h"

typedef struct PendingExport {
    ModuleExport entry;
    Name *local; // For EXPORT_LOCAL.
    Variable *variable;
    uint32_t position;
} PendingExport;

typedef struct PendingImport {
    ModuleImport entry;
    Variable *variable;
} PendingImport;

typedef struct ModuleBuilder {
    LIST(ModuleRequest) requests;
    LIST(PendingImport) imports;
    LIST(PendingExport) exports;
} ModuleBuilder;

static Text keep(Parser *parser, Text text)
{
    return workspace_keep_text(parser->workspace, text);
}

static void *keep_array(Parser *parser, const void *items, size_t size)
{
    void *kept = workspace_allocate_in_unit(parser->workspace, size);
    return size ? memcpy(kept, items, size) : kept;
}

static Name *parse_name_or_string(Parser *parser)
{
    Node *node
        = parser_is_at(parser, TOKEN_STRING) ? parse_string(parser) : parse_name_as_string(parser);
    return name_intern(&parser->lexer.names, node->text);
}

static Name *parse_export_name(Parser *parser)
{
    uint32_t position = parser_position(parser);
    Name *name = parse_name_or_string(parser);
    for (uint32_t index = 0; index < name->text.length;) {
        if (is_surrogate(text_next_code_point(name->text, &index)))
            parser_fail(parser, position, "An exported name cannot contain a lone surrogate");
    }
    return name;
}

static bool accept_word(Parser *parser, TokenKind word)
{
    if (!parser_is_at_word(parser, word))
        return false;
    parser_advance(parser);
    return true;
}

static void expect_list_separator(Parser *parser)
{
    if (!parser_is_at(parser, TOKEN_RIGHT_BRACE))
        parser_expect(parser, TOKEN_COMMA, "',' or '}'");
}

static void parse_attributes(Parser *parser, ModuleRequest *request)
{
    LIST(ImportAttribute) attributes = { 0 };
    parser_expect(parser, TOKEN_LEFT_BRACE, "'{'");
    while (!parser_accept(parser, TOKEN_RIGHT_BRACE)) {
        uint32_t position = parser_position(parser);
        Name *key = parse_name_or_string(parser);
        if (key->is_marked)
            parser_fail_about(parser, position, "Duplicate import attribute '%s'", key->text);
        key->is_marked = true;
        parser_expect(parser, TOKEN_COLON, "':'");
        Text value = keep(parser, parse_string(parser)->text);
        list_append(
            parser->workspace, &attributes, (ImportAttribute) { keep(parser, key->text), value });
        expect_list_separator(parser);
    }
    for (uint32_t i = 0; i < attributes.count; i++)
        name_intern(&parser->lexer.names, attributes.items[i].key)->is_marked = false;
    request->attributes
        = keep_array(parser, attributes.items, attributes.count * sizeof(ImportAttribute));
    request->attribute_count = attributes.count;
}

// The request that a declaration names comes after its bindings, but its index is known.
static uint32_t upcoming_request(const Parser *parser)
{
    return parser->module->requests.count;
}

static void parse_request(Parser *parser)
{
    ModuleRequest request = { .specifier = keep(parser, parse_string(parser)->text) };
    if (parser_accept(parser, TOKEN_WITH))
        parse_attributes(parser, &request);
    list_append(parser->workspace, &parser->module->requests, request);
    parser_expect_semicolon(parser);
}

// `imported` is NULL for a namespace.
static void parse_import_binding(Parser *parser, const Name *imported)
{
    Node *local = parse_identifier(parser);
    parser_check_assignable_name(parser, local->use.name, local->start);
    Variable *variable = scopes_declare(&parser->scopes, local->use.name,
        imported ? VARIABLE_IMPORT : VARIABLE_NAMESPACE_IMPORT, local->start);
    variable->is_captured = true;
    ModuleImport entry = {
        .name = imported ? keep(parser, imported->text) : TEXT_LITERAL(""),
        .request = upcoming_request(parser),
        .is_namespace = !imported,
    };
    list_append(parser->workspace, &parser->module->imports, (PendingImport) { entry, variable });
}

static void parse_named_imports(Parser *parser)
{
    parser_expect(parser, TOKEN_LEFT_BRACE, "'{', '*' or a name");
    while (!parser_accept(parser, TOKEN_RIGHT_BRACE)) {
        const Name *imported = token_of(parser)->name;
        if (!parser_is_at(parser, TOKEN_IDENTIFIER)
            || lexer_peek(&parser->lexer).word == TOKEN_AS) {
            imported = parse_export_name(parser);
            parser_expect_word(parser, TOKEN_AS);
        }
        parse_import_binding(parser, imported);
        expect_list_separator(parser);
    }
}

static void parse_import_declaration(Parser *parser)
{
    parser_advance(parser);
    if (parser_is_at(parser, TOKEN_STRING))
        return parse_request(parser);
    bool has_default = parser_is_at(parser, TOKEN_IDENTIFIER);
    if (has_default)
        parse_import_binding(parser, parser_word(parser, TOKEN_DEFAULT));
    if (!has_default || parser_accept(parser, TOKEN_COMMA)) {
        if (parser_accept(parser, TOKEN_STAR)) {
            parser_expect_word(parser, TOKEN_AS);
            parse_import_binding(parser, NULL);
        } else {
            parse_named_imports(parser);
        }
    }
    parser_expect_word(parser, TOKEN_FROM);
    parse_request(parser);
}

static void add_export(Parser *parser, ExportKind kind, Name *name, Name *local, uint32_t position)
{
    if (name && name->is_exported)
        parser_fail_about(parser, position, "Duplicate export '%s'", name->text);
    if (name)
        name->is_exported = true;
    ModuleExport entry = {
        .kind = kind,
        .name = name ? keep(parser, name->text) : TEXT_LITERAL(""),
        .imported_name = TEXT_LITERAL(""),
        .request = upcoming_request(parser),
    };
    list_append(parser->workspace, &parser->module->exports,
        (PendingExport) { .entry = entry, .local = local, .position = position });
}

static void parse_export_list(Parser *parser)
{
    ModuleBuilder *module = parser->module;
    uint32_t first = module->exports.count, string_position = NO_POSITION;
    while (!parser_accept(parser, TOKEN_RIGHT_BRACE)) {
        uint32_t position = parser_position(parser);
        if (!parser_is_at(parser, TOKEN_IDENTIFIER))
            string_position = MIN(string_position, position);
        Name *local = parse_export_name(parser);
        Name *exported = accept_word(parser, TOKEN_AS) ? parse_export_name(parser) : local;
        add_export(parser, EXPORT_LOCAL, exported, local, position);
        expect_list_separator(parser);
    }
    if (!accept_word(parser, TOKEN_FROM)) {
        if (string_position != NO_POSITION)
            parser_fail(parser, string_position, "Expected the name of a variable to export");
        return parser_expect_semicolon(parser);
    }
    for (uint32_t i = first; i < module->exports.count; i++) {
        PendingExport *export = &module->exports.items[i];
        export->entry.kind = EXPORT_INDIRECT;
        export->entry.imported_name = keep(parser, export->local->text);
    }
    parse_request(parser);
}

Node *parser_new_default_export(Parser *parser, uint32_t position)
{
    return parser_new_use(
        parser, NODE_IDENTIFIER, parser_word(parser, TOKEN_DEFAULT_EXPORT), position);
}

static Node *parse_default_export(Parser *parser)
{
    uint32_t position = parser_position(parser);
    uint32_t index = parser->module->exports.count;
    add_export(parser, EXPORT_LOCAL, parser_word(parser, TOKEN_DEFAULT), NULL, position);
    parser_advance(parser);
    Node *node;
    if (parser_is_at(parser, TOKEN_FUNCTION) || parser_is_at_async_function(parser)) {
        node = parse_function_declaration(parser, true);
    } else if (parser_is_at(parser, TOKEN_CLASS)) {
        node = parse_class_declaration(parser, true);
    } else {
        Node *target = parser_new_default_export(parser, position);
        parser_declare(parser, target, DECLARE_LET);
        Node *value = parse_assignment(parser, true);
        parser_infer_name(parser, value, word_text(TOKEN_DEFAULT));
        node = parser_new_lexical_declaration(parser, target, value);
        parser_expect_semicolon(parser);
    }
    const Node *target = node->kind == NODE_DECLARATION ? node->items->target : node->target;
    parser->module->exports.items[index].local = target->use.name;
    return node;
}

static void export_bound_name(Parser *parser, const Node *identifier, uint32_t unused_position)
{
    add_export(parser, EXPORT_LOCAL, identifier->use.name, identifier->use.name, identifier->start);
}

static Node *parse_exported_declaration(Parser *parser)
{
    TokenKind word = token_of(parser)->word;
    if (word != TOKEN_VAR && word != TOKEN_LET && word != TOKEN_CONST && word != TOKEN_CLASS
        && word != TOKEN_FUNCTION && !parser_is_at_async_function(parser))
        parser_fail_unexpected(parser, "something to export");
    Node *node = parse_list_item(parser);
    parser_visit_bound_names(
        parser, node->kind == NODE_DECLARATION ? node : node->target, export_bound_name, 0);
    return node;
}

// Returns the declaration, if it has one.
static Node *parse_export(Parser *parser)
{
    parser_advance(parser);
    uint32_t position = parser_position(parser);
    if (parser_is_at(parser, TOKEN_DEFAULT))
        return parse_default_export(parser);
    if (parser_accept(parser, TOKEN_LEFT_BRACE)) {
        parse_export_list(parser);
        return NULL;
    }
    if (!parser_accept(parser, TOKEN_STAR))
        return parse_exported_declaration(parser);
    Name *name = accept_word(parser, TOKEN_AS) ? parse_export_name(parser) : NULL;
    add_export(parser, name ? EXPORT_NAMESPACE : EXPORT_STAR, name, NULL, position);
    parser_expect_word(parser, TOKEN_FROM);
    parse_request(parser);
    return NULL;
}

static bool is_at_import_declaration(Parser *parser)
{
    if (!parser_is_at(parser, TOKEN_IMPORT))
        return false;
    TokenKind next = lexer_peek(&parser->lexer).kind;
    return next != TOKEN_LEFT_PAREN && next != TOKEN_DOT;
}

static void resolve_local_exports(Parser *parser)
{
    ModuleBuilder *module = parser->module;
    // Until the scope closes and gives it a slot, an import's index can say which one it is.
    for (uint32_t i = 0; i < module->imports.count; i++)
        module->imports.items[i].variable->index = (int32_t)i;
    for (uint32_t i = 0; i < module->exports.count; i++) {
        PendingExport *export = &module->exports.items[i];
        if (export->entry.kind != EXPORT_LOCAL)
            continue;
        Variable *variable = export->variable = export->local->variable;
        if (!variable)
            parser_fail_about(
                parser, export->position, "'%s' is exported but not declared", export->local->text);
        variable->is_captured = true;
        if (variable->kind != VARIABLE_IMPORT && variable->kind != VARIABLE_NAMESPACE_IMPORT)
            continue;
        const ModuleImport *import = &module->imports.items[variable->index].entry;
        export->entry.kind = import->is_namespace ? EXPORT_NAMESPACE : EXPORT_INDIRECT;
        export->entry.request = import->request;
        export->entry.imported_name = import->name;
    }
}

Node *parse_module_items(Parser *parser)
{
    parser->module = SCRATCH_NEW(parser->workspace, ModuleBuilder);
    NodeList items = { 0 };
    while (!parser_is_at(parser, TOKEN_END)) {
        Node *item = NULL;
        if (is_at_import_declaration(parser))
            parse_import_declaration(parser);
        else if (parser_is_at(parser, TOKEN_EXPORT))
            item = parse_export(parser);
        else
            item = parse_list_item(parser);
        if (item)
            node_list_append(&items, item);
    }
    resolve_local_exports(parser);
    return items.first;
}

// The generator lists the module's function declarations first, in order.
static void describe_hoisted_functions(Parser *parser, const Scope *scope, ModuleInfo *info)
{
    LIST(HoistedFunction) hoisted = { 0 };
    for (const Node *node = scope->hoisted; node; node = node->next_hoisted) {
        const Variable *variable = node->target->use.variable;
        if (variable->is_captured)
            list_append(parser->workspace, &hoisted,
                (HoistedFunction) { (uint32_t)variable->index, hoisted.count });
    }
    info->hoisted = keep_array(parser, hoisted.items, hoisted.count * sizeof(HoistedFunction));
    info->hoisted_count = hoisted.count;
}

const ModuleInfo *parser_describe_module(Parser *parser, const Scope *scope)
{
    Workspace *workspace = parser->workspace;
    const ModuleBuilder *module = parser->module;
    ModuleImport *imports
        = workspace_allocate_in_unit(workspace, module->imports.count * sizeof(ModuleImport));
    for (uint32_t i = 0; i < module->imports.count; i++) {
        imports[i] = module->imports.items[i].entry;
        imports[i].slot = (uint32_t)module->imports.items[i].variable->index;
    }
    ModuleExport *exports
        = workspace_allocate_in_unit(workspace, module->exports.count * sizeof(ModuleExport));
    for (uint32_t i = 0; i < module->exports.count; i++) {
        exports[i] = module->exports.items[i].entry;
        if (exports[i].kind == EXPORT_LOCAL)
            exports[i].slot = (uint32_t)module->exports.items[i].variable->index;
    }
    ModuleInfo *info = workspace_allocate_in_unit(workspace, sizeof(ModuleInfo));
    *info = (ModuleInfo) {
        .requests = keep_array(
            parser, module->requests.items, module->requests.count * sizeof(ModuleRequest)),
        .imports = imports,
        .exports = exports,
        .request_count = module->requests.count,
        .import_count = module->imports.count,
        .export_count = module->exports.count,
        .slot_count = scope->saved->slot_count,
        .undefined_slot_count = scope->saved->undefined_slot_count,
    };
    describe_hoisted_functions(parser, scope, info);
    return info;
}
