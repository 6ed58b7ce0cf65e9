# Usage: tkscid import.tcl BASE FILE. Prints how many games went in.
lassign $argv base file
file delete {*}[glob -nocomplain $base.s?4]
set db [sc_base create SCID4 $base]
sc_base import $db $file
puts [sc_base numGames $db]
sc_base close $db
exit
