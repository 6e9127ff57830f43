// The grammar, on Boost.Spirit X3.
//
// No rule is recursive: brackets and blocks are reported as they open and close, and the builders match
// them up. Every token takes the spacing after it, so spans and errors start exactly at a token. An
// alternative is chosen by lookahead before any action runs, so no action is ever undone.
#include "syntax/parser.hpp"

#include <boost/spirit/home/x3.hpp>

#include "syntax/tree_builder.hpp"

namespace wp::syntax {
namespace {
namespace grammar {

namespace x3 = boost::spirit::x3;
using x3::eoi;
using x3::eps;
using x3::lit;
using Expressions = ExpressionBuilder;
using Tree = TreeBuilder;
using Opening = Expressions::Opening;
using Node = ast::Expression::Kind;
using Statement = ast::Statement::Kind;

struct State {
  State(const Sources& sources, FileId file) : reader(sources, file), tree(reader, lookahead) {}
  Reader reader;
  Lookahead lookahead;
  Tree tree;
};

State& state(const auto& context) { return x3::get<State>(context); }

std::string_view unread(const auto& context) {
  return {x3::_where(context).begin(), x3::_where(context).end()};
}

template <typename Builder>
Builder& builder(const auto& context) {
  if constexpr (std::is_same_v<Builder, Tree>) {
    return state(context).tree;
  } else if constexpr (std::is_same_v<Builder, Lookahead>) {
    return state(context).lookahead;
  } else {
    return state(context).tree.expressions();
  }
}

// Reports an event to a builder.
template <typename Builder, typename... Arguments>
constexpr auto on(void (Builder::*event)(Arguments...), Arguments... arguments) {
  return eps[([=](const auto& context) { (builder<Builder>(context).*event)(arguments...); })];
}

// Matches nothing, and only if a builder says so.
template <typename Builder>
constexpr auto when(bool (Builder::*holds)() const) {
  return eps[([=](const auto& context) { x3::_pass(context) = (builder<Builder>(context).*holds)(); })];
}

// The same, for a question about the text that comes next.
template <typename Builder>
constexpr auto when(bool (Builder::*holds)(std::string_view) const) {
  return eps[([=](const auto& context) {
    x3::_pass(context) = (builder<Builder>(context).*holds)(unread(context));
  })];
}

constexpr auto expected(const char* wanted) {
  return eps[([=](const auto& context) {
    state(context).reader.fail_expected(wanted, unread(context), builder<Expressions>(context).in_command());
  })];
}

// Refuses the `width` bytes that were just read.
constexpr auto unterminated(std::size_t width, const char* message, const char* hint) {
  return eps[([=](const auto& context) {
    const Reader& reader = state(context).reader;
    reader.fail({reader.span_of({unread(context).data() - width, width}), message, hint});
  })];
}

template <typename Tag>
using Rule = x3::rule<Tag>;

constexpr Rule<class Spacing> spacing = "spacing";
constexpr Rule<class WordEnd> word_end = "end of a word";
constexpr Rule<class AnyWord> word = "word";
constexpr Rule<class Identifier> identifier = "name";
constexpr Rule<class Primary> primary = "primary";
constexpr Rule<class Operand> operand = "operand";
constexpr Rule<class Infix> infix = "operator";
constexpr Rule<class Expression> expression = "expression";
constexpr Rule<class Call> call = "predicate";
constexpr Rule<class SymbolicHeap> heap = "heap";
constexpr Rule<class Disjunction> formula = "formula";
constexpr Rule<class Definition> definition = "definition";
constexpr Rule<class ConditionLine> condition_line = "precondition or postcondition";
constexpr Rule<class NamedSpecification> named_specification = "named specification";
constexpr Rule<class FieldList> field_list = "fields";
constexpr Rule<class RecordDeclaration> record = "record";
constexpr Rule<class ProcedureDeclaration> procedure = "procedure";
constexpr Rule<class LemmaDeclaration> lemma = "lemma";
constexpr Rule<class Measures> measures = "measures";
constexpr Rule<class Commands> commands = "commands";
constexpr Rule<class Declaration> declaration = "declaration";
constexpr Rule<class CommandEnd> command_end = "end of a command";
constexpr Rule<class Condition> condition = "condition";
constexpr Rule<class BlockPart> block_part = "part of a block";
constexpr Rule<class SimpleCommand> command = "command";

// Characters and tokens. Bytes are compared as they are, since X3's character classes assert on non-ASCII.

constexpr auto any_byte = x3::standard::char_;
constexpr auto digit = any_byte('0', '9');
constexpr auto letter = any_byte('a', 'z') | any_byte('A', 'Z') | '_';
constexpr auto line_end = lit('\n') | '\r';
constexpr auto byte_order_mark = lit("\xEF\xBB\xBF");
constexpr auto no_break_space = lit("\xC2\xA0");
constexpr auto blank = lit(' ') | any_byte('\t', '\r') | byte_order_mark | no_break_space;
constexpr auto line_comment = "//" >> *(any_byte - line_end);
constexpr auto block_comment = "/*" >> ((*(any_byte - "*/") >> "*/") |
                                        unterminated(2, "this comment is never closed", "end it with */"));
constexpr auto string_literal = '"' >> ((*(lit("\\\"") | "\\\\" | (any_byte - '"' - line_end)) >> '"') |
                                        unterminated(1, "this name is never closed",
                                                     "end it with \" on the same line"));

constexpr auto spacing_def = x3::omit[*(blank | line_comment | block_comment)];
constexpr auto word_end_def = !(letter | digit | '\'');
constexpr auto word_def = x3::omit[letter >> *(letter | digit)];
constexpr auto reserved =
    (lit("if") | "then" | "else" | "fi" | "while" | "do" | "od" | "nil" | "new") >> word_end;
constexpr auto identifier_def = !reserved >> word;

constexpr auto token(const auto& spelling) {
  const auto accept = [](const auto& context) {
    state(context).reader.accept({x3::_attr(context).begin(), x3::_attr(context).end()});
  };
  return x3::omit[x3::raw[spelling][accept]] >> spacing;
}

constexpr auto sign(const char* spelling) { return token(lit(spelling)); }
constexpr auto keyword(const char* spelling) { return token(lit(spelling) >> word_end); }

// A keyword at the start of a command or a declaration, unless it is the name that is assigned to.
constexpr auto not_a_target = !(spacing >> (lit(":=") | '.' | '=' | ','));
constexpr auto lead_word(const char* spelling) { return token(lit(spelling) >> word_end >> not_a_target); }

// A keyword only before a name, as no variable can stand there.
constexpr auto naming_word(const char* spelling) {
  return token(lit(spelling) >> word_end >> &(spacing >> identifier));
}
constexpr auto plain_name = token(!('_' >> word_end) >> identifier >> word_end) | expected("a name");

constexpr auto semicolon = sign(";");
constexpr auto open_parenthesis = sign("(") | expected("'('");
constexpr auto close_parenthesis = sign(")") | expected("')'");
constexpr auto colon = sign(":") | expected("':'");

// Expressions.

constexpr auto open_call = when(&Expressions::at_call) >> token(identifier) >>
                           on(&Expressions::open, Opening::call) >> sign("(");
constexpr auto no_arguments = word >> spacing >> '(' >> spacing >> ')';

constexpr auto open_list = when(&Expressions::in_formula) >> sign("[") >>
                           on(&Expressions::open, Opening::list);
constexpr auto no_elements = '[' >> spacing >> ']';

constexpr auto primary_def = (open_call >> close_parenthesis >> on(&Expressions::close)) |
                             (open_list >> sign("]") >> on(&Expressions::close)) |
                             (token(identifier >> *lit('\'')) >> on(&Expressions::name)) |
                             (keyword("nil") >> on(&Expressions::leaf, Node::nil)) |
                             (token(+digit >> word_end) >> on(&Expressions::leaf, Node::integer)) |
                             (keyword("new") >> on(&Expressions::leaf, Node::allocation) >>
                              -(token(identifier) >> on(&Expressions::name_record)) >> open_parenthesis >>
                              close_parenthesis >> on(&Expressions::extend_leaf)) |
                             (sign("*") >> on(&Expressions::leaf, Node::any)) |
                             (sign("??") >> on(&Expressions::leaf, Node::value_hole));

constexpr auto minus = token(lit('-') >> !lit('>'));

constexpr auto prefix =
    (sign("(") >> on(&Expressions::open, Opening::parenthesis)) | (!no_arguments >> open_call) |
    (!no_elements >> open_list) | (minus >> on(&Expressions::prefix, Node::negate)) |
    (token(lit('!') >> !lit('=')) >> on(&Expressions::prefix, Node::logical_not)) |
    (token("??" >> &(spacing >> '{')) >> on(&Expressions::open, Opening::choice) >> sign("{"));

constexpr auto suffix =
    (sign(".") >> ((token(word) >> on(&Expressions::select, Node::field)) |
                   (sign("??") >> on(&Expressions::select, Node::field_hole)) | expected("a field name"))) |
    (when(&Expressions::in_parentheses) >> sign(")") >> on(&Expressions::close)) |
    (when(&Expressions::in_sequence) >> sign("]") >> on(&Expressions::close)) |
    (when(&Expressions::in_choice) >> sign("}") >> on(&Expressions::close));

constexpr auto operand_def = ((+prefix >> (primary | expected("a value"))) | primary) >> *suffix;

constexpr auto binary(const char* spelling, Node kind) {
  return sign(spelling) >> on(&Expressions::infix, kind);
}

constexpr auto sequence_infix = binary("++", Node::concatenate) |
                                (!(lit("~>") | "~=") >> binary("~", Node::permutation)) |
                                (keyword("in") >> on(&Expressions::infix, Node::member)) |
                                (keyword("notin") >> on(&Expressions::infix, Node::non_member));

constexpr auto infix_def = (when(&Expressions::in_formula) >> sequence_infix) | binary("!=", Node::unequal) |
                           binary("==", Node::equal) | (!lit("=>") >> binary("=", Node::equal)) |
                           binary("<=", Node::less_equal) | binary("<", Node::less) |
                           binary(">=", Node::greater_equal) | binary(">", Node::greater) |
                           binary("+", Node::add) | (!lit("->") >> binary("-", Node::subtract)) |
                           (when(&Expressions::star_multiplies) >> binary("*", Node::multiply)) |
                           (!lit("/\\") >> binary("/", Node::divide)) | binary("%", Node::modulo) |
                           binary("&&", Node::logical_and) | binary("||", Node::logical_or) |
                           (when(&Expressions::in_list) >> sign(",") >> on(&Expressions::next_option));

constexpr auto brackets_closed = (when(&Expressions::in_parentheses) >> expected("')'")) |
                                 (when(&Expressions::in_sequence) >> expected("',' or ']'")) |
                                 (when(&Expressions::in_choice) >> expected("'}'")) | eps;

constexpr auto expression_def = operand >> *(infix >> (operand | expected("a value"))) >> brackets_closed;
constexpr auto value = expression | expected("a value");

// Formulas and definitions.

constexpr auto arguments = (value >> on(&Tree::add_argument)) % sign(",");
// A proof shows ls^1(x, nil). The tag is ignored, so that such a formula can be pasted into a hint.
constexpr auto tag = '^' >> +digit;
// Cyclist's ordinal annotations: the label in ls[a](x, nil), and the constraints in [b'] < [a] : heap.
constexpr auto ordinal = '[' >> spacing >> word >> *lit('\'') >> spacing >> ']';
constexpr auto label = token(ordinal) >> on(&Tree::note_ordinal);
constexpr auto ordinal_order = sign("<=") | sign("<");
constexpr auto constraint = label >> ordinal_order >> label;
// Only the colon tells them from a comparison of two sequences.
constexpr auto bare_constraint = ordinal >> spacing >> '<' >> -lit('=') >> spacing >> ordinal >> spacing;
constexpr auto constraints = &(bare_constraint % (',' >> spacing) >> ':') >> constraint % sign(",") >> colon;

constexpr auto call_def = token(identifier >> &(-(tag | (spacing >> ordinal)) >> spacing >> '(')) >>
                          on(&Tree::begin_call) >> -(token(tag) | label) >> sign("(") >>
                          (sign(")") | (arguments >> close_parenthesis));

constexpr auto slot = -(token(word >> &(spacing >> ':' >> !lit('='))) >> on(&Tree::name_slot) >> colon) >>
                      value >> on(&Tree::add_argument);
constexpr auto record_slots = token(identifier >> &(spacing >> '{')) >> on(&Tree::name_record) >> sign("{") >>
                              (sign("}") | (slot % sign(",") >> (sign("}") | expected("',' or '}'"))));

constexpr auto begin_atom = eps[([](const auto& context) {
  state(context).tree.begin_atom(state(context).reader.span_of(unread(context)));
})];
// Before a stray character, the error is about that character, not about the value before it.
constexpr auto atom_end = &(any_byte('\t', '~') | eoi) | expected("a comparison or '->'");
constexpr auto cell_or_fact = begin_atom >> expression >>
                              ((sign("->") >> on(&Tree::begin_cell) >> (record_slots | arguments)) |
                               (atom_end >> on(&Tree::end_plain_atom)));
constexpr auto atom = ((!when(&Lookahead::at_function) >> call) | cell_or_fact | expected("a formula")) >>
                      on(&Tree::end_atom);

constexpr auto heap_def = on(&Tree::begin_heap) >> -constraints >> atom % sign("*");
constexpr auto formula_def = on(&Tree::begin_formula) >> heap % sign("\\/");

constexpr auto inductive_rule = heap >> (sign("=>") | expected("'=>'")) >>
                                (call | expected("the rule's head, such as ls(x, y)")) >> on(&Tree::end_rule);
constexpr auto definition_def = token(identifier >> &(spacing >> '{')) >> on(&Tree::begin_definition) >>
                                sign("{") >> inductive_rule % sign("|") >>
                                (sign("}") | expected("'|' or '}'")) >> on(&Tree::end_definition);

// Declarations.

constexpr auto declaration_end = semicolon | &(lit('}') | eoi) | expected("';'");

constexpr auto labelled_formula(const char* spelling, bool is_precondition) {
  return lead_word(spelling) >> on(&Tree::begin_condition_line, is_precondition) >> colon >> formula >>
         on(&Tree::end_condition_line, is_precondition) >> declaration_end;
}

constexpr auto condition_line_def =
    labelled_formula("precondition", true) | labelled_formula("postcondition", false);
constexpr auto has_precondition = (when(&Tree::demands_precondition) >> expected("'precondition:'")) | eps;

constexpr auto field_sort = sign(":") >> (keyword("int") | expected("'int'")) >>
                            on(&Tree::make_field_integer);
constexpr auto field_list_def =
    ((token(word) | expected("a field name")) >> on(&Tree::add_field) >> -field_sort) % sign(",");
constexpr auto fields = lead_word("fields") >> on(&Tree::begin_fields) >> colon >>
                        (&lit(';') | field_list) >> declaration_end;
constexpr auto record_def = naming_word("record") >> on(&Tree::begin_record) >> plain_name >>
                            on(&Tree::name_declaration) >> (sign("{") | expected("'{'")) >>
                            (&lit('}') | field_list) >> (sign("}") | expected("',' or '}'")) >>
                            on(&Tree::end_record);
constexpr auto globals = naming_word("global") >>
                         (plain_name >> on(&Tree::add_global)) % sign(",") >> declaration_end;

constexpr auto property = (keyword("safety") >> on(&Tree::set_property, Property::safety)) |
                          (keyword("termination") >> on(&Tree::set_property, Property::termination));
constexpr auto named_specification_def = lead_word("spec") >> on(&Tree::begin_named_specification) >>
                                         (token(string_literal) | expected("a name in double quotes")) >>
                                         on(&Tree::name_specification) >>
                                         ((property >> (sign("{") | expected("'{'"))) | sign("{") |
                                          expected("'safety', 'termination' or '{'")) >>
                                         *(semicolon | condition_line) >> has_precondition >>
                                         (sign("}") | expected("'}'")) >> on(&Tree::end_named_specification);

constexpr auto lemma_def = naming_word("lemma") >> on(&Tree::begin_lemma) >> plain_name >>
                           on(&Tree::name_lemma) >> colon >> formula >> on(&Tree::end_premise) >>
                           (sign("|-") | expected("'|-'")) >> formula >>
                           on(&Tree::end_lemma) >> declaration_end;

constexpr auto measure = (token("cells" >> &(spacing >> '(')) >> on(&Tree::begin_cells) >> sign("(") >>
                          value >> close_parenthesis >> on(&Tree::end_cells)) |
                         ((expression | expected("a measure")) >> on(&Tree::add_measure));
constexpr auto measures_def = on(&Expressions::enter, Expressions::Context::arguments) >>
                              measure % sign(",") >> on(&Expressions::enter, Expressions::Context::command);

constexpr auto formals(bool are_results) {
  return open_parenthesis >> (&lit(')') | (plain_name >> on(&Tree::add_formal, are_results)) % sign(",")) >>
         (sign(")") | expected("',' or ')'"));
}

// At the end of the file, the builder says what is still open.
constexpr auto body = (sign("{") | expected("a contract or '{'")) >> commands >>
                      ((sign("}") >> on(&Tree::end_procedure)) | eoi | expected("a command"));
constexpr auto procedure_def =
    naming_word("proc") >> on(&Tree::begin_procedure) >> plain_name >> on(&Tree::name_declaration) >>
    formals(false) >> -(keyword("returns") >> formals(true)) >> on(&Tree::end_header) >>
    *(semicolon | named_specification | condition_line) >> has_precondition >>
    -(keyword("decreases") >> colon >> measures >> (+semicolon | expected("';'"))) >>
    ((keyword("assumed") >> on(&Tree::assume_procedure) >> declaration_end) | body);

constexpr auto tracking = token("track" >> word_end >> spacing >> "cells" >> word_end) >>
                          on(&Tree::track_cells) >> declaration_end;

constexpr auto declaration_def = semicolon | definition | fields | record | globals | procedure | lemma |
                                 tracking | named_specification | condition_line;

// Commands.

constexpr auto at_command_end = &(lit(';') | eoi | ((lit("od") | "fi" | "else") >> word_end) |
                                  ("elif" >> word_end >> not_a_target) | (when(&Tree::in_procedure) >> '}'));
constexpr auto command_end_def = at_command_end | expected("';'");

constexpr auto begin_statement(Statement kind) {
  return eps[([=](const auto& context) {
    state(context).tree.begin_statement(kind, state(context).reader.last().span);
  })];
}

constexpr auto plain(const char* spelling, Statement kind) {
  return lead_word(spelling) >> begin_statement(kind);
}

constexpr auto applied(const char* spelling, Statement kind, Tree::Take take) {
  return plain(spelling, kind) >> open_parenthesis >> value >> on(&Tree::add_operand, take) >>
         close_parenthesis;
}

constexpr auto begin_assignment = eps[([](const auto& context) {
  state(context).tree.begin_statement(Statement::assignment, state(context).reader.span_of(unread(context)));
})];
// It ends before any operator outside brackets, so that `y = x` is reported as a mistyped assignment.
constexpr auto target = (operand | expected("a command")) >>
                        *(when(&Expressions::in_brackets) >> infix >> (operand | expected("a value"))) >>
                        brackets_closed;
constexpr auto source = value >> on(&Tree::add_operand, &Expressions::take_source);
constexpr auto bare_call = when(&Expressions::is_bare_call) >> !(lit(":=") | ',') >>
                           on(&Tree::add_operand, &Expressions::take) >> on(&Tree::make_call);
constexpr auto end_target = (&(lit(":=") | ',') | expected("':='")) >>
                            on(&Tree::add_operand, &Expressions::take_target);
constexpr auto assignment_or_call = &(identifier | "nil" | digit | "??" | '(') >> begin_assignment >>
                                    target >>
                                    (bare_call | (end_target >> *(sign(",") >> target >> end_target) >>
                                                  sign(":=") >> source >> on(&Tree::end_assignment)));

constexpr auto command_hole = token("??" >> !(spacing >> (lit(":=") | '.' | '{' | ','))) >>
                              begin_statement(Statement::hole);
constexpr auto finish = plain("return", Statement::finish) >> (at_command_end | source % sign(","));
constexpr auto assertion = plain("assert", Statement::assertion) >> open_parenthesis >>
                           ((when(&Lookahead::at_heap_assertion) >> formula >> on(&Tree::set_assertion)) |
                            (value >> on(&Tree::add_operand, &Expressions::take_condition))) >>
                           close_parenthesis;
constexpr auto labelling(const char* spelling, Statement kind) {
  return naming_word(spelling) >> begin_statement(kind) >> plain_name >> on(&Tree::name_label);
}
constexpr auto limit(const char* spelling, Statement kind) {
  return &(lit(spelling) >> spacing >> '(') >> applied(spelling, kind, &Expressions::take_condition);
}
constexpr auto built_in_command =
    plain("skip", Statement::skip) | plain("stop", Statement::stop) | finish |
    plain("break", Statement::leave) | plain("continue", Statement::repeat) |
    applied("free", Statement::free, &Expressions::take_value) |
    applied("assume", Statement::assumption, &Expressions::take_condition) | assertion | command_hole |
    labelling("label", Statement::label) | labelling("goto", Statement::jump) |
    limit("limit_runs", Statement::run_limit) | limit("limit_faults", Statement::fault_limit);

constexpr auto command_def = ((!when(&Lookahead::at_procedure) >> built_in_command) | assignment_or_call) >>
                             on(&Tree::end_statement) >> command_end;

// As atom_end.
constexpr auto condition_def = (expression | expected("a condition")) >>
                               (&(any_byte('\t', '~') | eoi) | expected("a comparison")) >>
                               on(&Tree::set_condition);
constexpr auto guard = condition >> (keyword("then") | expected("'then'"));
constexpr auto invariant = keyword("invariant") >> formula >> on(&Tree::set_invariant);

constexpr auto loop_body = -invariant >> -(keyword("decreases") >> measures) >>
                           (keyword("do") | expected("'do'"));
constexpr auto loop_limit = value >> on(&Tree::add_loop_operand, &Expressions::take_value);
constexpr auto range = plain_name >> on(&Expressions::name) >>
                       on(&Tree::add_loop_operand, &Expressions::take) >>
                       (sign(":=") | expected("':='")) >> loop_limit >>
                       (keyword("to") | (keyword("downto") >> on(&Tree::count_down)) |
                        expected("'to' or 'downto'")) >>
                       loop_limit;

constexpr auto block_part_def =
    (keyword("if") >> on(&Tree::open_block, Statement::conditional) >> guard) |
    (lead_word("elif") >> on(&Tree::add_alternative) >> guard) |
    (keyword("else") >> on(&Tree::add_alternative)) |
    (keyword("fi") >> on(&Tree::close_block, Statement::conditional) >> command_end) |
    (keyword("while") >> on(&Tree::open_block, Statement::loop) >> condition >> loop_body) |
    (naming_word("for") >> on(&Tree::open_block, Statement::count_up) >> range >> loop_body) |
    (keyword("od") >> on(&Tree::close_block, Statement::loop) >> command_end);

constexpr auto commands_def = on(&Expressions::enter, Expressions::Context::command) >>
                              *(semicolon | block_part | command);

// Files.

constexpr auto without_main =
    when(&Tree::in_procedure) | (when(&Tree::lacks_main) >> eoi >> on(&Tree::require_contract));
constexpr auto program_file = spacing >> *declaration >> (without_main | (has_precondition >> commands >>
                                                                          (eoi | expected("a command"))));
constexpr auto definitions_file = spacing >> *(semicolon | definition | record) >>
                                  (eoi | expected("a definition"));

BOOST_SPIRIT_DEFINE(spacing, word_end, word, identifier, primary, operand, infix, expression, call, heap,
                    formula, definition, condition_line, named_specification, field_list, record, procedure,
                    lemma, measures, declaration, command_end, condition, block_part, command, commands)

ast::File run(const auto& start, const Sources& sources, FileId file, std::size_t offset,
              Lookahead lookahead = {}, bool is_draft = false) {
  State state(sources, file);
  if (is_draft) state.tree.accept_draft();
  state.lookahead = std::move(lookahead);
  const std::string_view text = state.reader.text().substr(offset);
  const char* first = text.data();
  if (!x3::parse(first, text.data() + text.size(), x3::with<State>(state)[start])) {
    throw InternalError("the parser stopped without a message in " + sources.name(file));
  }
  return state.tree.finish();
}

}  // namespace grammar
}  // namespace

ast::File parse_program(const Sources& sources, FileId file) {
  return grammar::run(grammar::program_file, sources, file, 0, Lookahead(sources.text(file)));
}

ast::File parse_draft(const Sources& sources, FileId file) {
  return grammar::run(grammar::program_file, sources, file, 0, Lookahead(sources.text(file)), true);
}

ast::File parse_definitions(const Sources& sources, FileId file) {
  return grammar::run(grammar::definitions_file, sources, file, 0);
}

ast::Definition parse_definition_at(const Sources& sources, FileId file, std::size_t offset) {
  return std::move(grammar::run(grammar::definition, sources, file, offset).definitions.front());
}

}  // namespace wp::syntax
