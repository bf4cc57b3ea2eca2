/* Executable content as blocks of statements. A <log> becomes a comment. */
#include "import/scxml/chart.h"

#include "base/buffer.h"

/* The content of one element, read from its first child to its last. */
typedef struct ContentCursor {
    ScxmlChart *chart;
    ScxmlSite site;
    size_t next;
    size_t nesting; /* of blocks; each <elseif> adds one, as the parser counts them */
} ContentCursor;

static void add_comment(Buffer *comments, const char *lines)
{
    if (lines) {
        buffer_printf(comments, "%s%s", comments->length ? "\n" : "", lines);
    }
}

static const char *take_comments(ScxmlChart *chart, Buffer *comments)
{
    const char *text = comments->length ? buffer_finish(comments, chart->arena) : NULL;
    *comments = (Buffer){0};
    return text;
}

static const char *log_comment(ScxmlChart *chart, const XmlElement *log)
{
    const char *label = xml_attribute(log, "label");
    const char *expression = xml_attribute(log, "expr");
    return build_comment(chart->builder,
                         arena_printf(chart->arena, "log %s%s%s", label ? label : "",
                                      label && expression ? ": " : "",
                                      expression ? expression : ""));
}

StatementNode *translate_script(ScxmlChart *chart, ScxmlSite site)
{
    const XmlElement *element = site.element;
    return stand_in_action(
        chart, element, stand_in_hint(chart->arena, element->text, site.state->name, element->name),
        arena_printf(chart->arena, "<%s> cannot be carried over", element->name));
}

static const XmlElement *peek(const ContentCursor *cursor)
{
    const XmlElement *parent = cursor->site.element;
    return cursor->next < parent->children.count ? parent->children.items[cursor->next] : NULL;
}

static BlockNode translate_block(ContentCursor *cursor);

/* `test` is the <if> that the cursor reads, or the <elseif> that it has just passed. */
static StatementNode *translate_branches(ContentCursor *cursor, const XmlElement *test)
{
    ScxmlChart *chart = cursor->chart;
    StatementNode *statement = build_statement(chart->builder, NODE_IF, NULL, test->tag);
    if (++cursor->nesting >= NESTING_LIMIT) {
        report_error(chart->diagnostics, test->tag, "<if> and <elseif> are nested over %d deep",
                     NESTING_LIMIT - 1);
        return statement;
    }
    statement->value = translate_condition(chart, (ScxmlSite){test, cursor->site.state});
    statement->then = translate_block(cursor);
    const XmlElement *divider = peek(cursor);
    if (!divider) {
        return statement;
    }
    cursor->next++;
    if (xml_is(divider, "elseif")) {
        StatementNode *rest = translate_branches(cursor, divider);
        PUSH(chart->arena, statement->otherwise.statements, rest);
        statement->otherwise.span = divider->tag;
        return statement;
    }
    statement->otherwise = translate_block(cursor);
    if (peek(cursor)) {
        report_error(chart->diagnostics, peek(cursor)->tag, "<%s> cannot follow <else>",
                     peek(cursor)->name);
    }
    return statement;
}

static StatementNode *translate_statement(const ContentCursor *cursor, ScxmlSite site)
{
    ScxmlChart *chart = cursor->chart;
    const XmlElement *element = site.element;
    if (xml_is(element, "raise")) {
        const ScxmlEvent *event = map_get(&chart->events_by_id, xml_attribute(element, "event"));
        chart->raises++;
        return build_statement(chart->builder, NODE_RAISE, event->name, element->tag);
    }
    if (xml_is(element, "if")) {
        return translate_branches(&(ContentCursor){chart, site, 0, cursor->nesting}, element);
    }
    if (xml_is(element, "assign")) {
        return translate_assign(chart, site);
    }
    return xml_is(element, "send") ? translate_send(chart, site) : translate_script(chart, site);
}

/* Stops at the end of the content, or at an <elseif> or <else>. */
static BlockNode translate_block(ContentCursor *cursor)
{
    ScxmlChart *chart = cursor->chart;
    BlockNode block = {0};
    Buffer comments = {0};
    chart->builder->depth++;
    for (const XmlElement *element; (element = peek(cursor)); cursor->next++) {
        if (!builder_has_room(chart->builder, element->tag)) {
            continue;
        }
        add_comment(&comments, build_comment(chart->builder, element->comment));
        if (xml_is(element, "elseif") || xml_is(element, "else")) {
            break;
        }
        ScxmlSite site = {element, cursor->site.state};
        size_t first = block.statements.count;
        if (xml_is(element, "log")) {
            add_comment(&comments, log_comment(chart, element));
        } else if (xml_is(element, "cancel")) {
            translate_cancel(chart, site, &block);
        } else {
            StatementNode *statement = translate_statement(cursor, site);
            PUSH(chart->arena, block.statements, statement);
        }
        if (block.statements.count > first) {
            block.statements.items[first]->comment = take_comments(chart, &comments);
        }
    }
    chart->builder->depth--;
    block.comment = take_comments(chart, &comments);
    if (block.statements.count || block.comment) {
        block.span = cursor->site.element->tag;
    }
    return block;
}

BlockNode translate_content(ScxmlChart *chart, ScxmlSite site)
{
    return translate_block(&(ContentCursor){chart, site, 0, 0});
}
