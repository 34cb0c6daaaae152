"""What every chapter uses: the transaction, the environment, cards, crews, tracks and effects."""
