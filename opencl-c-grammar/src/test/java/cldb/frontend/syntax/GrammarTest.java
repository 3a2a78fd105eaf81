package cldb.frontend.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.atn.DecisionState;
import org.antlr.v4.runtime.atn.LL1Analyzer;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.junit.jupiter.api.Test;

class GrammarTest {
  /** Each of these makes ANTLR simulate the grammar, which is slow in a cold JVM. */
  @Test
  void fewChoicesNeedMoreThanOneToken() {
    LL1Analyzer analyzer = new LL1Analyzer(OpenClParser._ATN);
    List<String> rules = new ArrayList<>();
    for (DecisionState decision : OpenClParser._ATN.decisionToState) {
      if (overlap(analyzer.getDecisionLookahead(decision))) {
        rules.add(OpenClParser.ruleNames[decision.ruleIndex]);
      }
    }
    assertEquals(List.of("specifiers", "declarator", "statement", "statement", "operand"), rules);
  }

  private static boolean overlap(IntervalSet[] alternatives) {
    IntervalSet seen = new IntervalSet();
    for (IntervalSet tokens : alternatives) {
      if (tokens == null || !seen.and(tokens).isNil()) {
        return true;
      }
      seen.addAll(tokens);
    }
    return false;
  }
}
