#include "statement/text/words.hpp"

namespace grader::statement {

Vocabulary english() {
    Vocabulary words;
    words.headings = {
        {Section::story, "problem|{problem ,}{statement,description}|task|legend"},
        {Section::input,
         "{the ,}input{,s}|input {format,formats,specification,data,description}|input and output"},
        {Section::constraints, "{input ,}constraint{,s}|limits|restrictions|bounds"},
        {Section::output, "{the ,}output{,s}|output {format,specification,data,description}"},
        {Section::interaction, "interaction{, protocol}"},
        {Section::subtasks, "subtask{,s}|scoring|points|grading|partial {score,scores,points,credit}"},
        {Section::examples, "example{,s}|sample{,s}|sample {test,tests,case,cases,input and output}"},
        {Section::sample_input, "{sample,example} input|input {example,sample}"},
        {Section::sample_output,
         "{sample,example} output|output {example,sample}|output for {the ,}sample input|expected output"},
        {Section::notes,
         "note{,s}|hint{,s}|{sample ,}explanation{,s}|explanation {of,for} {sample,example}|source"},
        // The list of tasks that follows a pasted page of CSES.
        {Section::notes,
         "{introductory,sliding window,interactive,construction,advanced graph,counting} problems|"
         "sorting and searching|dynamic programming|{graph,tree,string} algorithms|range queries|mathematics|"
         "geometry|advanced techniques|bitwise operations|additional problems{, i, ii}"},
    };
    words.cues = {
        {Cue::harmless,
         "{we,he,she,let's,let us} {,can ,may ,will }assume{,d}|{it is,it can be} assumed|{to,can} guarantee|"
         "in {,a ,an ,the }arbitrary order|{may,can} {appear,occur,be listed} more than once|"
         "i.e.|i. e.|e.g.|etc.|{,is ,are ,be }connected {by,with,to}|{do not,don't} "
         "write|{not,doesn't,don't} "
         "{contain,have}{, any} leading {zeros,zeroes}|{has,have} no leading {zeros,zeroes}|"
         "not {necessarily,necessary,always} "
         "{distinct,different,unique,connected,sorted,simple}|"
         "{is,are} not guaranteed|no guarantee|not necessarily|{exactly,at least} one {space,blank}|"
         "{number,numbers,amount} of {distinct,different,unique}|{do not,don't} use|"
         "{no,without,without any,without the} {spaces,quotes,leading zeros,leading zeroes,other characters}|"
         "{no,without,without any} {extra,leading or trailing,other} spaces|separated by {a,one,a single} "
         "space|"
         "{single ,}space separated|separated {by,with} {single ,}spaces|space character|even "
         "{if,though,when}|"
         "{may,can,might} {be equal,be the same,coincide,repeat}|{may,might,will} not fit|no particular "
         "order|"
         "{described,given,shown,mentioned,defined,stated} {above,below}|{no,not a} {bound,limit} on|decimal "
         "point"},
        {Cue::input, "{the ,}input {consists,contains,begins,starts,is given}"},
        {Cue::output, "print|output"},
        {Cue::next_line,
         "{first,second,third,fourth,fifth,sixth,next,following,last,final,only,single,one,another,1st,2nd,"
         "3rd} "
         "{,input }line|{first,second,third,last} row {of input,of the input,of each,contains}|a line "
         "{containing,with,follows}|"
         "{first,second} line {of,in} {the ,}input|{this is ,}followed by a line|on a separate line"},
        {Cue::lines, "lines|line|{subsequent,following,more,further,next} lines"},
        {Cue::each_line,
         "{each,every} {,input ,such ,following ,subsequent }line|each of {them,which,these lines}|"
         "one per line|each {on,in} {a single,its own,a separate} line"},
        {Cue::datasets,
         "test case{,s}|testcase{,s}|data set{,s}|dataset{,s}|number of {tests,cases}|sets of input data|"
         "{all,each} {test,tests,case,cases}"},
        {Cue::last_line, "end of {the ,}input|input {ends,is terminated,terminates}|terminated by"},
        {Cue::numbering, "numbered|indexed|enumerated"},
        {Cue::ordinal, "{-,',:}{th,st,nd,rd}|th"},
        {Cue::integer, "integer{,s}|{integer,whole} number{,s}|number{,s}|value{,s}|bits|element{,s}"},
        {Cue::real, "{real,decimal,floating point,fractional} {number,numbers,value,values}|real{,s}"},
        {Cue::text, "string{,s}|word{,s}"},
        {Cue::characters, "character{,s}|symbol{,s}|digits long"},
        {Cue::points,
         "pair{,s}|point{,s}|coordinates|cells|squares|position{,s}|location{,s}|segments|triples|tuples"},
        {Cue::decimals,
         "{digit,digits,decimal digits,places,decimals} after the {decimal point,decimal,point}|decimal "
         "places"},
        {Cue::also, "and"},
        {Cue::either, "or|either|one of"},
        {Cue::condition, "if|when|unless|whenever|in case"},
        {Cue::those, "these|those"},
        {Cue::all, "all|each|every"},
        {Cue::filler,
         "the|both|that of|is|are|be|of|has|have|exactly|equal to|equals|equals "
         "to|will|inclusive|inclusively"},
        {Cue::range, "between|from|{in,within} {the ,}{range,interval}{, of, from}|ranging from|range from"},
        {Cue::to, "to|through"},
        {Cue::length, "length{,s}"},
        {Cue::absolute, "absolute value{,s}|by absolute value|in magnitude"},
        {Cue::restates, "in other words|that is,"},
        {Cue::explains,
         "can|may|could|allowed|denote{,s}|represent{,s}|stand{,s} "
         "for|show{,s}|describe{,s,d}|description{,s}|correspond{,s}|"
         "they are the|these are the|it is the|example|standard input"},
        {Cue::edge, "first|last|{start,starts,begin,begins,end,ends} {with,from}|leftmost|rightmost"},
        {Cue::corner, "{top,upper} left"},
        {Cue::diagonal, "diagonal"},
        {Cue::sum, "sum of|sums of|total {sum of,number of,of}|total"},
        {Cue::positive, "positive|natural"},
        {Cue::non_negative, "non negative|nonnegative"},
        {Cue::non_empty, "non empty|nonempty|not empty"},
        {Cue::lowercase, "lowercase|lower case|small {latin,english,letters}"},
        {Cue::uppercase, "uppercase|upper case|capital{,s}|{large,big} {latin,english}"},
        {Cue::letters, "letter{,s}|alphabet{,s,ic,ical}"},
        {Cue::digits, "digit{,s}|numerals"},
        {Cue::binary, "binary|zero{s,es} and ones|ones and zero{s,es}|digits zero and one"},
        {Cue::spaces, "spaces|blanks"},
        {Cue::consists, "consist{,s,ing}|composed of|made {,up }of|contain{,s,ing} only|only contain{,s}"},
        {Cue::tree, "tree{,s}"},
        {Cue::directed, "directed|one way|unidirectional|oriented"},
        {Cue::undirected,
         "undirected|bidirectional{,ly}|bi directional|two way|both directions|non oriented"},
        {Cue::guarantee, "guarantee{,d,s}|{may,can,safely} assume|assumed|ensured"},
        {Cue::same, "the same|coincide{,s}|twice|repeat{,s,ed}"},
        {Cue::hint,
         "no|not|never|always|cannot|can't|don't|doesn't|won't|must|exist{,s}|none|neither|valid|correct|"
         "order|only"},
        {Cue::at_most,
         "at most|up to|{no,not} {more,greater,larger,bigger,longer,higher} than|{less,smaller} than or "
         "equal to|"
         "{less,smaller} or equal {to,than}|{not,doesn't,don't,won't,never,cannot,can't} exceed{,s,ing}|"
         "{not,won't,never} be {more,greater,larger,longer} than|equal to or less than|a maximum of"},
        {Cue::below, "{less,smaller,fewer,shorter} than"},
        {Cue::at_least,
         "at least|{no,not} {less,smaller,fewer,shorter} than|{greater,more,larger} than or equal to|"
         "{greater,more} or equal {to,than}|equal to or greater than"},
        {Cue::above, "{greater,more,larger,bigger} than"},
        {Cue::or_less, "or {less,fewer}"},
        {Cue::or_more, "or {more,greater}"},
        {Cue::distinct,
         "distinct|different|unique|{no,none of the} two|no duplicates|{at most,no more than} once"},
        {Cue::sorted, "non {decreasing,descending}|nondecreasing|ascending|{is,are,given} sorted"},
        {Cue::increasing, "increasing|strictly ascending"},
        {Cue::descending, "non {increasing,ascending}|nonincreasing|descending"},
        {Cue::decreasing, "decreasing|strictly descending"},
        {Cue::permutation, "permutation{,s}"},
        {Cue::connected,
         "{travel,get,move} between {all,any,every}|{is,are,be,and} connected|{reached,reachable} from "
         "{any,every}|connected "
         "{graph,undirected,simple,weighted}|from any {city,vertex,"
         "node,town,point,room,intersection,junction} to {any,every} other|between {any,every,all} "
         "{pair,pairs} of"},
        {Cue::no_loops, "self loop{,s}|loops|{to,with} {itself,himself}"},
        {Cue::no_multiple_edges,
         "{multiple,double,multi,parallel,duplicate,duplicated} {edges,roads}|multiedges|"
         "{at most,no more than,not more than,more than} one {edge,road}"},
        {Cue::simple, "{is,and} simple|simple {graph,undirected,directed,connected}"},
        {Cue::acyclic, "acyclic|forest|{no,not contain,not contain any,without} {,directed }cycles"},
        {Cue::even, "even"},
        {Cue::odd, "odd"},
        {Cue::prime, "prime"},
        {Cue::coprime, "coprime|co prime|relatively prime"},
        {Cue::multiple_of, "{,a }multiple{,s} of|divisible by"},
        {Cue::exactly_one, "exactly {one,once,1}"},
        {Cue::at_least_one, "at least {one,once}"},
        {Cue::warning,
         "exactly {two,three,twice}|contains exactly {2,3}|at {most,least} {two,three,twice}|at most "
         "one|symmetric|non zero|nonzero|"
         "power of {two,2}|clockwise|counterclockwise|chronological"},
        {Cue::time_limit, "{cpu ,}time limit{, per test}"},
        {Cue::memory_limit, "memory limit{, per test}"},
        {Cue::seconds, "second{,s}|sec{,s}"},
        {Cue::error, "error{,s}|precision|accuracy|accurate|tolerance"},
        {Cue::absolute_error, "absolute"},
        {Cue::relative_error, "relative"},
        {Cue::several_answers,
         "{print,output,return,find,choose,give,write} any|any {one ,}of {them,these,those}|"
         "any {valid,correct,such,possible,optimal} {answer,solution,one}|any {answer,solution,one} "
         "{is,will,would}|"
         "{print,output,printed,listed} {,them ,it }in {any,arbitrary} order|in any order"},
        {Cue::any_answer,
         "{print,output,report} any {of them,one of them,of these,such,valid}|any {one ,}of "
         "{them,these,those} {is,will be} "
         "{accepted,considered correct}|{satisfying,satisfies,satisfy} the {,above }{condition,conditions} "
         "{is,will be} accepted"},
        {Cue::interactive, "interactive {problem,task}|{problem,task} is interactive|flush the"},
        {Cue::any_case,
         "in any {case,register}|case insensitive|in arbitrary case|{print,output} any letter"},
        {Cue::score, "pts"},
        {Cue::no_condition,
         "no {additional,further,extra,other,special} {constraints,constraint,restrictions,limits}|"
         "original constraints|no constraints|without additional constraints"},
        {Cue::subtask, "subtask|group"},
    };
    words.numbers = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve";
    words.thousands = "thousand|||million|||billion";
    words.copy = "copy";
    return words;
}

}  // namespace grader::statement
