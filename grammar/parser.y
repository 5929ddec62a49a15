// The grammar of one statement. parse.c cuts a file into statements, so that a mistake in one
// cannot spill into the next, and puts those between braces into the body of their block.
//
// Build with `lemon -c`: a compressed table has default actions, which hide the states in which a
// keyword should fall back to being a name.

%name sc_lemon
%token_prefix SC_TOKEN_
%token_type { const ScToken * }
%extra_context { ScParser *p }
%stack_size 2000

%include {
#include "grammar/build.h"

#define sc_lemon_ENGINEALWAYSONSTACK
#define YYNOERRORRECOVERY
#define STATEMENT(...) sc_build_statement(p, &(ScStatement){.kind = __VA_ARGS__})
}

%syntax_error { (void)yymajor; (void)TOKEN; p->stuck = true; }
%stack_overflow { sc_refuse_nesting(p, p->token->span); }

// token.h and continuation.c rely on the order within each of these groups.
%token ARROW ASSIGN PLUS_ASSIGN MINUS_ASSIGN PLUS MINUS STAR SLASH
    LESS AT_MOST GREATER AT_LEAST EQUAL UNEQUAL COMMA.
%token AND OR NOT IF THEN ELSE OF WHERE LOWEST AMONG.
%fallback NAME TITLE USE PARAM POINT FACT TRAIT ENTRANTS ADJUSTMENTS SEED START WHEN ALWAYS
    REQUIRE ENSURE EXAMPLE MEASURE RANK PAIR SHOW TEAM CAP FORMAT UNIT TIER FINAL CLOSING EVENT
    DIVISION INVITE SCHEDULE STAGE POT ROUND_ROBIN SWISS AVOID BALANCE KNOCKOUT ADVANCE CARRY
    DEFINE UNRANKED ANNUL SIDES PLACE COUNTING UNTIL SPARE LINEUP LEGS PRIZE VALUE_OPTION PLAIN_OPTION
    BY TIED COMMON REPEAT MET ALLOWING FIRST TO AT ALL TOP ROUND PER DAY REGISTRATION HOURS GROUPS
    SAME METHOD BEST HIGHEST.
%token NUMBER TEXT PERCENT DOT COLON OPEN CLOSE OPEN_LIST CLOSE_LIST OPEN_BLOCK.
// These never reach the parser.
%token CLOSE_BLOCK NEWLINE COMMENT STRAY.

%right ELSE.
%left OR.
%left AND.
%right NOT.
%left LESS AT_MOST GREATER AT_LEAST EQUAL UNEQUAL.
%left PLUS MINUS.
%left STAR SLASH.
// A name or `of` after `10%` is what the share is of, rather than the next option.
%right PERCENT NAME OF.

// A lone expression is announced by a token that no text can produce.
input ::= statement(S).             { p->statement = S; }
input ::= LONE_EXPRESSION expr(X).  { p->expression = X; }

%default_type { ScStatement * }

// Declarations

statement(S) ::= TITLE text(T).                { S = STATEMENT(SC_STMT_TITLE, .text = T); }
statement(S) ::= USE name(N).                  { S = STATEMENT(SC_STMT_USE, .name = N); }
statement(S) ::= USE text(T).                  { S = STATEMENT(SC_STMT_USE, .text = T); }
statement(S) ::= PARAM name(N) ASSIGN expr(X). { S = STATEMENT(SC_STMT_PARAM, .name = N, .value = X); }
statement(S) ::= ENTRANTS text(T).             { S = STATEMENT(SC_STMT_ENTRANTS, .text = T); }
statement(S) ::= ADJUSTMENTS text(T).          { S = STATEMENT(SC_STMT_ADJUSTMENTS, .text = T); }
statement(S) ::= SEED expr(X).                 { S = STATEMENT(SC_STMT_SEED, .value = X); }
statement(S) ::= START text(T).                { S = STATEMENT(SC_STMT_START, .text = T); }
statement(S) ::= field(S).

statement(S) ::= definition(S) ASSIGN keys(K).       { S->keys = K; }
statement(S) ::= parameters(S) CLOSE ASSIGN keys(K). { S->keys = K; }
definition(S) ::= DEFINE name(N).                    { S = STATEMENT(SC_STMT_DEFINE, .name = N); }
parameters(S) ::= definition(S) OPEN name(N).        { SC_PUSH(p->arena, S->parameters, N); }
parameters(S) ::= parameters(S) COMMA name(N).       { SC_PUSH(p->arena, S->parameters, N); }

field(S) ::= POINT name(N) label(T).           { S = STATEMENT(SC_STMT_POINT, .name = N, .text = T); }
field(S) ::= FACT name(N) label(T).            { S = STATEMENT(SC_STMT_FACT, .name = N, .text = T); }
field(S) ::= TRAIT name(N) label(T).           { S = STATEMENT(SC_STMT_TRAIT, .name = N, .text = T); }
field(S) ::= CAP.                              { S = STATEMENT(SC_STMT_CAP); }
field(S) ::= field(S) PLAIN_OPTION|NAME(W).    { sc_add_option(p, S, W, NULL); }
field(S) ::= field(S) PLAIN_OPTION|NAME(W) list(X). { sc_add_option(p, S, W, X); }
field(S) ::= field(S) VALUE_OPTION(W) expr(X). { sc_add_option(p, S, W, X); }

%type name { ScName }
%type text { ScName }
%type label { ScName }
name(N) ::= NAME(W).  { N = sc_build_name(p, W); }
text(T) ::= TEXT(W).  { T = sc_build_text(p, W); }
label(T) ::= .        { T = (ScName){0}; }
label(T) ::= text(T).

// Rules

statement(S) ::= rule(S).
rule(S) ::= condition(S) ARROW action(A). { SC_PUSH(p->arena, S->actions, *A); }
rule(S) ::= rule(S) COMMA action(A).      { SC_PUSH(p->arena, S->actions, *A); }

condition(S) ::= ALWAYS.            { S = STATEMENT(SC_STMT_RULE); }
condition(S) ::= WHEN expr(X).      { S = STATEMENT(SC_STMT_RULE, .value = X); }
condition(S) ::= ELSE.              { S = STATEMENT(SC_STMT_ELSE); }
condition(S) ::= ELSE WHEN expr(X). { S = STATEMENT(SC_STMT_ELSE, .value = X); }

%type action { ScActionNode * }
action(A) ::= ref(R).                      { A = sc_build_action(p, SC_ACTION_WORD, R, NULL); }
action(A) ::= ref(R) ASSIGN expr(X).       { A = sc_build_action(p, SC_ACTION_SET, R, X); }
action(A) ::= ref(R) PLUS_ASSIGN expr(X).  { A = sc_build_action(p, SC_ACTION_ADD, R, X); }
action(A) ::= ref(R) MINUS_ASSIGN expr(X). { A = sc_build_action(p, SC_ACTION_SUBTRACT, R, X); }
action(A) ::= ref(R) expr(X).              { A = sc_build_signed_action(p, R, X); }

// More than two sides

statement(S) ::= SIDES ALL.                  { S = STATEMENT(SC_STMT_SIDES); }
statement(S) ::= SIDES count(X).             { S = STATEMENT(SC_STMT_SIDES, .value = X); }
statement(S) ::= SIDES count(X) TO count(Y). { S = STATEMENT(SC_STMT_SIDES, .value = X, .second = Y); }
statement(S) ::= COUNTING count(X).          { S = STATEMENT(SC_STMT_COUNTING, .value = X); }

statement(S) ::= placing(S).
statement(S) ::= placing(S) WHERE expr(X). { S->second = X; }
placing(S) ::= PLACE BY keys(K).           { S = STATEMENT(SC_STMT_PLACE, .keys = K); }

// Checks

statement(S) ::= REQUIRE expr(X) label(T). { S = STATEMENT(SC_STMT_REQUIRE, .value = X, .text = T); }
statement(S) ::= ENSURE expr(X) label(T).  { S = STATEMENT(SC_STMT_ENSURE, .value = X, .text = T); }
statement(S) ::= EXAMPLE ARROW items(R).   { S = STATEMENT(SC_STMT_EXAMPLE, .results = R); }
statement(S) ::= EXAMPLE items(I) ARROW items(R).
    { S = STATEMENT(SC_STMT_EXAMPLE, .inputs = I, .results = R); }

%type items { ScExampleItemList }
items(L) ::= item(I).                { L = (ScExampleItemList){0}; SC_PUSH(p->arena, L, *I); }
items(L) ::= items(L) COMMA item(I). { SC_PUSH(p->arena, L, *I); }

%type item { ScExampleItem * }
%type numbers { ScExampleItem * }
%type texts { ScExampleItem * }
item(I) ::= ref(R).          { I = sc_build_item(p, R); }
item(I) ::= ref(R) name(N).  { I = sc_build_item(p, R); I->word = N; sc_extend_item(I, N.span); }
item(I) ::= ref(R) list(X).  { I = sc_build_item(p, R); I->list = X; sc_extend_item(I, X->span); }
item(I) ::= numbers(I).
item(I) ::= texts(I).
numbers(I) ::= ref(R) amount(X).           { I = sc_build_item(p, R); sc_add_item_number(p, I, X); }
numbers(I) ::= numbers(I) COLON amount(X). { sc_add_item_number(p, I, X); }
texts(I) ::= ref(R) text(T).               { I = sc_build_item(p, R); sc_add_item_text(p, I, T); }
texts(I) ::= texts(I) COLON text(T).       { sc_add_item_text(p, I, T); }

%type amount { ScExpr * }
%type fraction { ScExpr * }
amount(X) ::= fraction(X).
amount(Y) ::= PLUS|MINUS(O) fraction(X).     { Y = sc_sign_amount(O, X); }
fraction(X) ::= NUMBER(N).                   { X = sc_build_number(p, N); }
fraction(X) ::= NUMBER(N) SLASH NUMBER(D).   { X = sc_build_fraction(p, N, D); }

// Rankings

statement(S) ::= MEASURE name(N) label(T) ASSIGN expr(X).
    { S = STATEMENT(SC_STMT_MEASURE, .name = N, .text = T, .value = X); }
statement(S) ::= RANK BY keys(K). { S = STATEMENT(SC_STMT_RANK, .keys = K); }
statement(S) ::= PAIR BY keys(K). { S = STATEMENT(SC_STMT_PAIR, .keys = K); }
statement(S) ::= SHOW keys(K).    { S = STATEMENT(SC_STMT_SHOW, .keys = K); }
statement(S) ::= UNRANKED WHERE expr(X). { S = STATEMENT(SC_STMT_UNRANKED, .value = X); }
statement(S) ::= ANNUL WHERE expr(X).    { S = STATEMENT(SC_STMT_ANNUL, .value = X); }

%type keys { ScKeyNodeList }
keys(L) ::= key(K).               { L = sc_only_key(p, K); }
keys(L) ::= keys(L) COMMA key(K). { SC_PUSH(p->arena, L, *K); }

%type key { ScKeyNode * }
key(K) ::= expr(X).                   { K = sc_build_key(p, NULL, X); }
key(K) ::= LOWEST(L) expr(X).         { K = sc_build_key(p, L, X); }
key(K) ::= AMONG(A) COMMON OPEN keys(L) CLOSE(Z). { K = sc_build_among(p, A, L, Z); K->common = true; }
key(K) ::= tied(K).
key(K) ::= tied(K) ALLOWING expr(X).  { K->allowing = X; sc_extend_key(K, X->span); }
key(K) ::= tied(K) IF ALL MET(Z).     { K->if_all_met = true; sc_extend_key(K, Z->span); }

%type tied { ScKeyNode * }
tied(K) ::= AMONG(A) TIED OPEN keys(L) CLOSE(Z).        { K = sc_build_among(p, A, L, Z); }
tied(K) ::= AMONG(A) TIED OPEN keys(L) CLOSE REPEAT(Z). { K = sc_build_among(p, A, L, Z); }

// Blocks

statement(S) ::= TEAM OPEN_BLOCK.          { S = STATEMENT(SC_STMT_TEAM); }
statement(S) ::= FORMAT OPEN_BLOCK.        { S = STATEMENT(SC_STMT_FORMAT); }
statement(S) ::= EVENT OPEN_BLOCK.         { S = STATEMENT(SC_STMT_EVENT); }
statement(S) ::= STAGE name(N) OPEN_BLOCK. { S = STATEMENT(SC_STMT_STAGE, .name = N); }

// Formats

statement(S) ::= UNIT name(N). { S = STATEMENT(SC_STMT_UNIT, .name = N); }
statement(S) ::= tier(S).

tier(S) ::= tier_kind(K) name(N) FIRST TO count(X) name(U).
    { S = STATEMENT(K, .name = N, .value = X, .of = U); }
tier(S) ::= tier(S) BY|CAP(W) count(X).         { sc_add_option(p, S, W, X); }
tier(S) ::= tier(S) AT(W) count(X) ALL name(T). { sc_add_option(p, S, W, X); S->other = T; }
tier(S) ::= tier(S) NAME(W).                    { sc_add_option(p, S, W, NULL); }

%type tier_kind { ScStatementKind }
tier_kind(K) ::= TIER.    { K = SC_STMT_TIER; }
tier_kind(K) ::= FINAL.   { K = SC_STMT_FINAL; }
tier_kind(K) ::= CLOSING. { K = SC_STMT_CLOSING; }

%type count { ScExpr * }
count(X) ::= NUMBER(N). { X = sc_build_number(p, N); }
count(X) ::= NAME(W).   { X = sc_build_read(p, sc_build_ref(p, NULL, W)); }
count(X) ::= group(X).

// Events

statement(S) ::= division(S).
division(S) ::= DIVISION text(T).             { S = STATEMENT(SC_STMT_DIVISION, .text = T); }
division(S) ::= division(S) TIER(W) count(X). { sc_add_option(p, S, W, X); }
division(S) ::= division(S) NAME(W).          { sc_add_option(p, S, W, NULL); }

statement(S) ::= INVITE TOP count(X) BY keys(K). { S = STATEMENT(SC_STMT_INVITE, .value = X, .keys = K); }

statement(S) ::= schedule(S).
statement(S) ::= schedule(S) COMMA REGISTRATION count(X) HOURS. { S->second = X; }
schedule(S) ::= SCHEDULE count(X) ROUND PER DAY. { S = STATEMENT(SC_STMT_SCHEDULE, .value = X); }

statement(S) ::= POT TOP count(X).  { S = STATEMENT(SC_STMT_POT_TOP, .value = X); }
statement(S) ::= POT WHERE expr(X). { S = STATEMENT(SC_STMT_POT_WHERE, .value = X); }

statement(S) ::= ROUND_ROBIN.         { S = STATEMENT(SC_STMT_ROUND_ROBIN); }
statement(S) ::= ROUND_ROBIN NAME(W). { S = STATEMENT(SC_STMT_ROUND_ROBIN); sc_add_option(p, S, W, NULL); }
statement(S) ::= groups(S).
statement(S) ::= groups(S) NAME(W).   { sc_add_option(p, S, W, NULL); }
groups(S) ::= ROUND_ROBIN count(X) GROUPS. { S = STATEMENT(SC_STMT_ROUND_ROBIN, .value = X); }

statement(S) ::= SWISS count(X) ROUND.            { S = STATEMENT(SC_STMT_SWISS, .value = X); }
statement(S) ::= SWISS count(X) ROUND OF name(N). { S = STATEMENT(SC_STMT_SWISS, .value = X, .other = N); }
statement(S) ::= AVOID SAME name(N).              { S = STATEMENT(SC_STMT_AVOID, .name = N); }
statement(S) ::= AVOID SAME name(N) UNTIL ROUND count(X).
    { S = STATEMENT(SC_STMT_AVOID, .name = N, .value = X); }
statement(S) ::= BALANCE name(N).                 { S = STATEMENT(SC_STMT_BALANCE, .name = N); }
statement(S) ::= PAIR METHOD(W).      { S = STATEMENT(SC_STMT_METHOD, .name = sc_build_name(p, W)); }
statement(S) ::= UNTIL expr(X).       { S = STATEMENT(SC_STMT_UNTIL, .value = X); }
statement(S) ::= SPARE WHERE expr(X). { S = STATEMENT(SC_STMT_SPARE, .value = X); }
statement(S) ::= LINEUP count(X).     { S = STATEMENT(SC_STMT_LINEUP, .value = X); }

statement(S) ::= knockout(S).
knockout(S) ::= KNOCKOUT NAME(W).          { S = STATEMENT(SC_STMT_KNOCKOUT); sc_add_option(p, S, W, NULL); }
knockout(S) ::= knockout(S) COMMA NAME(W). { sc_add_option(p, S, W, NULL); }

statement(S) ::= legs(S).
statement(S) ::= legs(S) COMMA FINAL count(X). { S->second = X; }
legs(S) ::= LEGS count(X).                     { S = STATEMENT(SC_STMT_LEGS, .value = X); }
legs(S) ::= BEST OF count(X).                  { S = STATEMENT(SC_STMT_BEST_OF, .value = X); }

statement(S) ::= ADVANCE count(X). { S = STATEMENT(SC_STMT_ADVANCE, .value = X); }
statement(S) ::= ADVANCE count(X) COMMA BEST count(Y).
    { S = STATEMENT(SC_STMT_ADVANCE, .value = X, .second = Y); }
statement(S) ::= ADVANCE count(X) PER name(N).
    { S = STATEMENT(SC_STMT_ADVANCE, .value = X, .other = N); }
statement(S) ::= CARRY.            { S = STATEMENT(SC_STMT_CARRY); }

statement(S) ::= prize(S).
prize(S) ::= PRIZE text(T) TO PLACE count(X). { S = STATEMENT(SC_STMT_PRIZE, .text = T, .value = X); }
prize(S) ::= PRIZE text(T) TO HIGHEST expr(X).
    { S = STATEMENT(SC_STMT_PRIZE, .text = T, .keys = sc_only_key(p, sc_build_key(p, NULL, X))); }
prize(S) ::= PRIZE text(T) TO LOWEST(L) expr(X).
    { S = STATEMENT(SC_STMT_PRIZE, .text = T, .keys = sc_only_key(p, sc_build_key(p, L, X))); }
prize(S) ::= prize(S) WHERE(W) expr(X). { sc_add_option(p, S, W, X); }
prize(S) ::= prize(S) PER(W) ref(R).    { sc_add_option(p, S, W, sc_build_read(p, R)); }
prize(S) ::= prize(S) OF name(N).       { S->of = N; }

// Expressions

%type expr { ScExpr * }
expr(E) ::= operand(E).
expr(E) ::= list(E).
expr(E) ::= text(T).                          { E = sc_build_quoted(p, T); }
expr(E) ::= IF(K) expr(C) THEN expr(X) ELSE expr(Y). [ELSE] { E = sc_build_if(p, K, C, X, Y); }
expr(E) ::= expr(X) OR(O) expr(Y).            { E = sc_build_binary(p, X, O, Y); }
expr(E) ::= expr(X) AND(O) expr(Y).           { E = sc_build_binary(p, X, O, Y); }
expr(E) ::= NOT(O) expr(X).                   { E = sc_build_unary(p, O, X); }
expr(E) ::= expr(X) LESS|AT_MOST|GREATER|AT_LEAST|EQUAL|UNEQUAL(O) expr(Y).
    { E = sc_build_comparison(p, X, O, Y); }
expr(E) ::= expr(X) PLUS|MINUS(O) expr(Y).    { E = sc_build_binary(p, X, O, Y); }
expr(E) ::= expr(X) STAR|SLASH(O) expr(Y).    { E = sc_build_binary(p, X, O, Y); }
expr(E) ::= PLUS|MINUS(O) expr(X). [PERCENT]  { E = sc_build_unary(p, O, X); }

%type operand { ScExpr * }
operand(E) ::= NUMBER(N).                          { E = sc_build_number(p, N); }
operand(E) ::= NUMBER(N) PERCENT(Z).               { E = sc_build_share(p, N, Z, NULL); }
operand(E) ::= NUMBER(N) PERCENT(Z) operand(X).    { E = sc_build_share(p, N, Z, X); }
operand(E) ::= NUMBER(N) PERCENT(Z) OF operand(X). { E = sc_build_share(p, N, Z, X); }
operand(E) ::= ref(R).                             { E = sc_build_read(p, R); }
operand(E) ::= NAME(Q) DOT NAME(V) DOT NAME(W).    { E = sc_build_viewed_read(p, Q, V, W); }
operand(E) ::= NAME(W) OPEN_LIST expr(X) CLOSE_LIST(Z). { E = sc_build_list_read(p, W, X, Z); }
operand(E) ::= group(E).
operand(E) ::= call(E) CLOSE(Z).                   { sc_close_bracket(p, E, NULL, Z); }
operand(E) ::= terms(E) CLOSE(Z).                  { sc_close_bracket(p, E, NULL, Z); }
operand(E) ::= terms(E) WHERE expr(C) CLOSE(Z).    { sc_close_bracket(p, E, C, Z); }

%type terms { ScExpr * }
terms(E) ::= arguments(E).
terms(E) ::= arguments(E) PER name(N). { E->per = N; }

%type list { ScExpr * }
%type open_list { ScExpr * }
list(E) ::= open_list(E) CLOSE_LIST(Z).         { sc_close_bracket(p, E, NULL, Z); }
list(E) ::= open_list(E) expr(X) CLOSE_LIST(Z). { sc_add_operand(p, E, X); sc_close_bracket(p, E, NULL, Z); }
open_list(E) ::= OPEN_LIST(A).                  { E = sc_build_list(p, A); }
open_list(E) ::= open_list(E) expr(X) COMMA.    { sc_add_operand(p, E, X); }

%type group { ScExpr * }
group(E) ::= OPEN(A) expr(X) CLOSE(Z). { E = sc_parenthesise(A, X, Z); }

%type call { ScExpr * }
%type arguments { ScExpr * }
call(E) ::= NAME(W) OPEN.                    { E = sc_build_call(p, W); }
arguments(E) ::= call(E) expr(X).            { sc_add_operand(p, E, X); }
arguments(E) ::= arguments(E) COMMA expr(X). { sc_add_operand(p, E, X); }

%type ref { ScRef * }
ref(R) ::= NAME(W).             { R = sc_build_ref(p, NULL, W); }
ref(R) ::= NAME(Q) DOT NAME(W). { R = sc_build_ref(p, Q, W); }

%code {
/* After `10%` an option word is an option only where options can stand, and `per` is a keyword only
   before a word. The tables cannot tell, as every expression shares their states. */
static int kind_in_context(const ScToken *tokens, size_t count, size_t at, size_t parentheses) {
    bool after_share = at > 0 && tokens[at - 1].kind == SC_TOKEN_PERCENT;
    bool among_options = parentheses == 0 && sc_token_takes_options(tokens[0].kind);
    int kind = tokens[at].kind;
    bool is_last = at + 1 == count;
    bool is_name = kind == SC_TOKEN_PER ? parentheses == 0 || is_last || !sc_token_is_name(tokens[at + 1].kind)
                                        : !among_options && sc_token_is_option(kind);
    return after_share && is_name ? SC_TOKEN_NAME : kind;
}

size_t sc_run_grammar(ScParser *p, ScTokenList tokens) {
    yyParser engine;
    sc_lemonInit(&engine, p);
    size_t parentheses = 0;
    for (size_t at = 0; at < tokens.count; at++) {
        p->token = &tokens.items[at];
        parentheses += sc_token_opens(p->token->kind);
        if (p->token->mistake)
            p->stuck = true;
        else if (parentheses > SC_MAX_NESTING)
            sc_refuse_nesting(p, p->token->span);
        else
            sc_lemon(&engine, kind_in_context(tokens.items, tokens.count, at, parentheses), p->token);
        if (p->stuck || p->refused)
            return at;
        parentheses -= sc_token_closes(p->token->kind);
    }
    return tokens.count;
}
}
