package jsonload.login;

import java.time.Duration;
import org.apache.nifi.authentication.AuthenticationResponse;
import org.apache.nifi.authentication.LoginCredentials;
import org.apache.nifi.authentication.LoginIdentityProvider;
import org.apache.nifi.authentication.LoginIdentityProviderConfigurationContext;
import org.apache.nifi.authentication.LoginIdentityProviderInitializationContext;
import org.apache.nifi.authentication.exception.InvalidLoginCredentialsException;
import org.jspecify.annotations.Nullable;

/** Logs in any user who gives the configured password. */
public final class SharedPassword implements LoginIdentityProvider {
    private @Nullable String password;

    @Override
    public AuthenticationResponse authenticate(LoginCredentials credentials) {
        if (password == null || !password.equals(credentials.getPassword())) {
            throw new InvalidLoginCredentialsException("Wrong password");
        }
        return new AuthenticationResponse(
                credentials.getUsername(),
                credentials.getUsername(),
                Duration.ofHours(1).toMillis(),
                "sandbox");
    }

    @Override
    public void initialize(LoginIdentityProviderInitializationContext context) {}

    @Override
    public void onConfigured(LoginIdentityProviderConfigurationContext context) {
        password = context.getProperty("Password");
    }

    @Override
    public void preDestruction() {}
}
