" Vim syntax for .score rule files. A test compares the keywords with the lexer's.
if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax iskeyword @,48-57,_,192-255

syntax keyword scoreReserved and or not if then else of where lowest among

" The other keywords can be names too, so each kind is known by its place.
syntax keyword scoreStatement contained title use param point fact trait entrants adjustments seed start
syntax keyword scoreStatement contained when always require ensure example measure rank pair show team cap
syntax keyword scoreStatement contained format unit tier final closing event division invite schedule
syntax keyword scoreStatement contained stage pot round_robin swiss avoid balance knockout advance carry
syntax keyword scoreStatement contained define unranked annul sides place counting until spare lineup legs prize

syntax keyword scoreOption contained min max step default number player two_player flag text editable
syntax keyword scoreOption contained primary kill

syntax keyword scoreClause contained by tied repeat common met allowing first to at all top round rounds per day
syntax keyword scoreClause contained registration hours hour groups group same slide fold best highest

syntax match scoreWord "\<\k\+\>" transparent contains=scoreOption,scoreClause
syntax match scoreFirstWord "\%(^\s*\|[{}]\s*\|\<else\s\+\)\@40<=\<\k\+\>" transparent contains=scoreStatement
syntax match scoreDeclared "\%(^\s*\%(param\|define\|point\|fact\|trait\|measure\|unit\|tier\|final\|closing\|stage\)\s\+\)\@40<=\k\+"
syntax match scoreMember "\.\k\+"
syntax match scoreBuiltIn "\<\%(self\|opp\|their\|own\|gap\|margin\|won\|lost\|drew\|bye\|forfeit\|blank\|home\|absent\|meetings\|round_number\|round_count\|entrant_count\|prized\|placed\|sharing\|seat\|bottom\|win\|loss\|draw\)\>"
syntax match scoreOption "\<choice\ze\s*\["
syntax match scoreFunction "\<\k\+\ze("
syntax match scoreNumber "\%(\<\d\+\%(\.\d\+\)\=\|\.\d\+\)\>%\="
syntax match scoreOperator "[-+*/<>=]\|!="
syntax match scoreArrow "=>"
syntax region scoreText start=+"+ skip=+\\.+ end=+"+ oneline contains=@Spell
syntax match scoreAllow "#\s*allow\s\+[a-z-]\+" contained
syntax match scoreComment "#.*" contains=scoreAllow,@Spell

highlight default link scoreReserved Keyword
highlight default link scoreStatement Statement
highlight default link scoreOption Type
highlight default link scoreClause Keyword
highlight default link scoreBuiltIn Identifier
highlight default link scoreFunction Function
highlight default link scoreNumber Number
highlight default link scoreOperator Operator
highlight default link scoreArrow Special
highlight default link scoreText String
highlight default link scoreAllow SpecialComment
highlight default link scoreComment Comment

let b:current_syntax = 'score'
