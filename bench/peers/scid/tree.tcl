# Usage: tkscid tree.tcl BASE FILE. For each line of moves in the file, prints how many games play the commonest
# reply, and at last the seconds that all the trees took.
lassign $argv base file
set db [sc_base open $base]
set microseconds 0
foreach line [split [read -nonewline [open $file]] "\n"] {
    sc_game new
    foreach move $line { sc_move addSan $move }
    set start [clock microseconds]
    sc_filter search $db tree board
    set tree [sc_tree stats $db tree 0 frequency]
    incr microseconds [expr {[clock microseconds] - $start}]
    regexp -line {^ *1: +\S+ +(?:[A-E]\d\d\w* +)?(\d+):} $tree -> games
    puts $games
}
puts [expr {$microseconds / 1e6}]
exit
