#!/bin/sh
# A UCI engine that finds every position level, and notes each search in searches.log.
while read -r command rest; do
    case $command in
    uci) printf 'id name Stockfish stand-in\nuciok\n' ;;
    isready) echo readyok ;;
    position) position=$rest ;;
    go)
        echo "$position" >>searches.log
        printf 'info depth 1 score cp 0\nbestmove (none)\n'
        ;;
    esac
done
