package jsonload.login;

import org.apache.nifi.authorization.AuthorizationRequest;
import org.apache.nifi.authorization.AuthorizationResult;
import org.apache.nifi.authorization.Authorizer;
import org.apache.nifi.authorization.AuthorizerConfigurationContext;
import org.apache.nifi.authorization.AuthorizerInitializationContext;
import org.apache.nifi.authorization.RequestAction;

/** Lets the user named writer do anything, and all others only read. */
public final class OneWriter implements Authorizer {
    @Override
    public AuthorizationResult authorize(AuthorizationRequest request) {
        return request.getAction() == RequestAction.READ || "writer".equals(request.getIdentity())
                ? AuthorizationResult.approved()
                : AuthorizationResult.denied();
    }

    @Override
    public void initialize(AuthorizerInitializationContext context) {}

    @Override
    public void onConfigured(AuthorizerConfigurationContext context) {}

    @Override
    public void preDestruction() {}
}
